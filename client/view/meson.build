client_sources += files(
  'camera.c',
  'camera_jumps.c',
  'declutter.c',
  'link_graph.c',
  'net_log.c',
  'notices.c',
  'ortho.c',
  'outline.c',
  'step_words.c',
  'problems.c',
  'vantage.c',
  'walls.c',
)
