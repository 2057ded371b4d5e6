core_sources += files(
  'field_drag.c',
  'fields.c',
  'put.c',
)
