core_sources += files(
  'peers.c',
  'saved_world.c',
  'server_objects.c',
  'session_server.c',
)
