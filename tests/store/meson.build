test_sources += files(
  'blob_saving_test.c',
  'carry_brushes_test.c',
  'carry_identity_test.c',
  'carry_keys_test.c',
  'carry_test.c',
  'folder_sync_test.c',
  'history_saving_test.c',
  'merge_test.c',
  'released_test.c',
  'saving_test.c',
  'usual_world_test.c',
  'world_file_test.c',
)
