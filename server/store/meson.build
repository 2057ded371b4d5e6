server_sources += files(
  'backups.c',
  'carry_over.c',
  'recovery.c',
  'saved_state.c',
  'store.c',
  'watch.c',
  'world_file.c',
)
