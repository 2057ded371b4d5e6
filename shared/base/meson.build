core_sources += files(
  'allocator.c',
  'buffer.c',
  'error.c',
  'memory.c',
  'pool.c',
  'save_state.c',
  'table.c',
  'text.c',
)
