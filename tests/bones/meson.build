test_sources += files(
  'posing_test.c',
  'skeleton_test.c',
  'stored_test.c',
)
