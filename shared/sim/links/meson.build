core_sources += files(
  'fresh_name.c',
  'link_cursor.c',
  'link_edit.c',
  'mention.c',
  'name_index.c',
)
