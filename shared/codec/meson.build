replay_sources += files(
  'stream.c',
)
