test_sources += files(
  'builder.c',
  'panels_test.c',
  'tools_test.c',
)
