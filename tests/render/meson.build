test_sources += files(
  'culling_test.c',
  'leak_test.c',
  'shown_brushes_test.c',
  'textures_test.c',
)
