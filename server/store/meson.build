store_sources = files(
  'backups.c', 'batch.c', 'carry.c', 'checkpoints.c', 'contents.c', 'database.c', 'prop_rows.c', 'schema.c',
  'store.c', 'world_file.c', 'world_rows.c',
)
