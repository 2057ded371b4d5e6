editor_sources += files(
  'dialog.c',
  'help.c',
  'hud.c',
  'inspector.c',
  'labels.c',
  'net_graph.c',
  'palette.c',
  'player_list.c',
  'toolbar.c',
  'ui.c',
)
