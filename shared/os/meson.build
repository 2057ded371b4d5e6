replay_sources += files(
  'encoding.c',
  'file.c',
)

shared_sources += files(
  'child.c',
  'clock.c',
  'compression.c',
  'file_watch.c',
  'flag_sources.c',
  'folders.c',
  'json.c',
  'local_socket.c',
  'logging.c',
  'program.c',
  'signals.c',
)
