test_sources += files(
  'parents_test.c',
)
