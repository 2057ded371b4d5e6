core_sources += files(
  'attachment.c',
  'hierarchy.c',
  'hierarchy_edit.c',
  'parent_hull.c',
)
