merge_sources = files(
  'entries.c',
  'matching.c',
  'merge.c',
  'nudges.c',
  'numbering.c',
  'timeline.c',
  'walls.c',
)
