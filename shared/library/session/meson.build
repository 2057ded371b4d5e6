core_sources += files(
  'event_queue.c',
  'failure.c',
  'handshake.c',
  'host_game.c',
  'host_kind.c',
  'host_scenery.c',
  'objects.c',
)
