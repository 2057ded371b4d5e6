editor_sources += files(
  'browser.c',
  'launcher.c',
  'leak_watch.c',
  'paths.c',
  'settings.c',
)
