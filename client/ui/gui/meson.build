editor_sources += files(
  'ui.c',
)
