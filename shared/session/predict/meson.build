shared_sources += files(
  'inbox.c',
  'outbox.c',
  'predictor.c',
  'scene.c',
  'server_view.c',
  'sync_test.c',
  'track.c',
)
