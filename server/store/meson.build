server_sources += files(
  'authors.c',
  'backups.c',
  'carry_over.c',
  'memory_file.c',
  'recovery.c',
  'store.c',
  'world_file.c',
)
