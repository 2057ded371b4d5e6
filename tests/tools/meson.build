test_sources += files(
  'fuzz_test.c',
  'lab_test.c',
  'lagsim_test.c',
  'layers_test.c',
  'manual_test.c',
  'new_map_test.c',
  'programs_test.c',
  'recorded_data_test.c',
  'recording_test.c',
  'scenario_test.c',
  'soak_test.c',
)
