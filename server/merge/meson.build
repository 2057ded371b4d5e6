merge_sources = files(
  'entries.c',
  'matching.c',
  'merge.c',
  'timeline.c',
  'walls.c',
)
