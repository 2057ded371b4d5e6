server_sources += files(
  'backups.c',
  'carry_over.c',
  'recovery.c',
  'store.c',
  'world_file.c',
)
