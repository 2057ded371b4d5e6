replay_sources += files(
  'difference.c',
  'format.c',
  'format_1.c',
  'recorder.c',
  'replay.c',
)
