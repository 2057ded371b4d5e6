test_sources += files(
  'blob_test.c',
  'controls_test.c',
  'entities_test.c',
  'entity_placing_test.c',
  'ghost_test.c',
  'handles_test.c',
  'history_test.c',
  'parts_model_test.c',
  'parts_test.c',
  'pile_test.c',
  'selection_test.c',
  'sim_test.c',
)
