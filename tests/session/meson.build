test_sources += files(
  'editing_test.c',
  'game_data_test.c',
  'joining_test.c',
  'saving_test.c',
)
