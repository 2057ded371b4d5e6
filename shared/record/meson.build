replay_sources += files(
  'difference.c',
  'format.c',
  'recorder.c',
  'replay.c',
)
