test_sources += files(
  'damage_test.c',
  'folders_test.c',
  'game.c',
  'models_test.c',
  'pictures_test.c',
  'samples.c',
  'transfer_test.c',
)
