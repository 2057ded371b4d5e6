test_sources += files(
  'brush_export_test.c',
  'class_defs_test.c',
  'definitions_test.c',
  'export_guard_test.c',
  'export_test.c',
  'groups_test.c',
  'keys_test.c',
  'links_test.c',
  'map_test.c',
  'pose_keys_test.c',
  'prop_export_test.c',
  'solids_test.c',
)
