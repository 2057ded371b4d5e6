test_sources += files(
  'export_test.c',
  'paste_test.c',
  'predicted_test.c',
  'round_trip_test.c',
  'shapes_test.c',
  'trees_test.c',
  'stored_test.c',
)
