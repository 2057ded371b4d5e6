shared_sources += files(
  'groups.c',
  'links.c',
)
