replay_sources += files(
  'difference.c',
  'format.c',
  'old_props.c',
  'recorder.c',
  'replay.c',
)
