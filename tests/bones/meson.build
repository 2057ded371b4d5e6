test_sources += files(
  'skeleton_test.c',
)
