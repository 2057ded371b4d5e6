editor_sources += files(
  'dialog.c',
  'help.c',
  'hud.c',
  'inspector.c',
  'labels.c',
  'messages.c',
  'net_graph.c',
  'palette.c',
  'player_list.c',
  'search_box.c',
  'toolbar.c',
  'ui.c',
)
