store_sources = files(
  'backups.c', 'batch.c', 'carry.c', 'checkpoints.c', 'contents.c', 'custody.c', 'database.c', 'mirror.c',
  'prop_rows.c', 'schema.c', 'store.c', 'watch.c', 'world_file.c', 'world_rows.c',
)
