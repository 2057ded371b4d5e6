server_sources += files(
  'brush_match.c',
  'brush_merge.c',
  'brushes.c',
  'entries.c',
  'key_merge.c',
  'matching.c',
  'merge.c',
  'nudges.c',
  'numbering.c',
  'output_merge.c',
  'timeline.c',
  'walls.c',
)
