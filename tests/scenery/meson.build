test_sources += mesh_scenes + session_runs + files(
  'mesh_test.c',
  'place_options_test.c',
  'stack_test.c',
)
