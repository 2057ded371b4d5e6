editor_sources += files(
  'browser.c',
  'launcher.c',
  'paths.c',
  'settings.c',
)
