server_sources += files(
  'batch.c',
  'blob_rows.c',
  'checkpoints.c',
  'contents.c',
  'database.c',
  'history_batch.c',
  'history_rows.c',
  'prop_columns.c',
  'prop_rows.c',
  'schema.c',
  'world_rows.c',
)
