test_sources += files(
  'move_test.c',
  'predicted_test.c',
)
