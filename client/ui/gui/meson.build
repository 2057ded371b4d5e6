editor_sources += files(
  'gui.cpp',
  'ui.c',
)
