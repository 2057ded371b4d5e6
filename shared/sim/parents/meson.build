core_sources += files(
  'attachment.c',
  'hierarchy.c',
  'hierarchy_edit.c',
  'hierarchy_repair.c',
  'parent_hull.c',
)
