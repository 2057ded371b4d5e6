editor_sources += files(
  'brush_gizmos.c',
  'brush_tools.c',
  'gizmos.c',
  'guides.c',
  'handle_draw.c',
  'headings.c',
  'key_gizmos.c',
  'key_outlines.c',
  'sections.c',
  'skeletons.c',
)
