editor_sources += files(
  'inspector.c',
)
