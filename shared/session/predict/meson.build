shared_sources += files(
  'camera.c',
  'notices.c',
  'predictor.c',
  'scene.c',
  'server_view.c',
  'sync_test.c',
  'track.c',
)
