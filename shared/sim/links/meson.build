core_sources += files(
  'copy_names.c',
  'fresh_name.c',
  'link_cursor.c',
  'link_edit.c',
  'link_output.c',
  'mention.c',
  'name_clashes.c',
  'name_index.c',
  'name_writer.c',
  'place_prefab.c',
)
