editor_sources += files(
  'chat_box.c',
  'help.c',
  'history.c',
  'leak_bar.c',
  'net_graph.c',
  'outliner.c',
  'palette.c',
  'player_list.c',
  'problem_list.c',
  'search_box.c',
  'toolbar.c',
)
