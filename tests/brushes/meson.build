test_sources += files(
  'predicted_test.c',
  'shapes_test.c',
)
