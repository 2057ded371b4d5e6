core_sources += files(
  'brush_limit.c',
  'brush_pick.c',
  'paste_item.c',
  'same_parts.c',
)
