server_sources += files(
  'batch.c',
  'checkpoints.c',
  'contents.c',
  'database.c',
  'history_batch.c',
  'history_rows.c',
  'prop_rows.c',
  'schema.c',
  'world_rows.c',
)
