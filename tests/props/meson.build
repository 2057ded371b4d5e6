test_sources += files(
  'model_prop_test.c',
  'prefab_alignment_test.c',
  'prefab_test.c',
  'prop_export_test.c',
)
