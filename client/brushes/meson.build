client_sources += files(
  'brush_commands.c',
  'brush_mouse.c',
  'brush_tools.c',
  'cut_tool.c',
  'draw_tool.c',
  'live_bounds.c',
  'texture_list.c',
  'paste_tool.c',
)
