subdir('dialogs')
subdir('gui')
subdir('inspector')
subdir('panels')

editor_sources += files(
  'dialog.c',
  'hud.c',
  'labels.c',
  'messages.c',
  'panels.c',
  'pings.c',
)
