core_sources += files(
  'buffer.c',
  'error.c',
  'pool.c',
  'save_state.c',
  'table.c',
)
