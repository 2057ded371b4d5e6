editor_sources += files(
  'gizmos.c',
  'guides.c',
  'handle_draw.c',
  'headings.c',
  'key_gizmos.c',
  'key_outlines.c',
  'sections.c',
)
