shared_sources += files(
  'client_session.c',
  'command_maker.c',
  'command_queue.c',
  'inbox.c',
  'outbox.c',
  'predictor.c',
  'rejoin.c',
  'response_meter.c',
  'scene.c',
  'server_view.c',
  'sync_test.c',
  'track.c',
)
