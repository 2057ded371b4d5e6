core_sources += files(
  'buffer.c',
  'error.c',
  'pool.c',
  'table.c',
)
