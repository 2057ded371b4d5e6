editor_sources += files(
  'inspector.c',
  'summary.c',
)
