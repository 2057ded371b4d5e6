client_sources += files(
  'draw_tool.c',
)
