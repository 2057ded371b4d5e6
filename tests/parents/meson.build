test_sources += files(
  'parents_test.c',
  'stored_test.c',
)
