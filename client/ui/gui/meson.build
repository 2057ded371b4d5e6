editor_sources += files(
  'fields.cpp',
  'gui.cpp',
  'layout.cpp',
  'text.cpp',
  'ui.c',
  'widgets.cpp',
)
