test_sources += files(
  'controls_test.c',
  'entities_test.c',
  'entity_placing_test.c',
  'ghost_test.c',
  'handles_test.c',
  'history_test.c',
  'pile_test.c',
  'selection_test.c',
  'sim_test.c',
)
