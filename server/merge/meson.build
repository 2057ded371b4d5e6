server_sources += files(
  'brushes.c',
  'entries.c',
  'key_merge.c',
  'matching.c',
  'merge.c',
  'nudges.c',
  'numbering.c',
  'timeline.c',
  'walls.c',
)
