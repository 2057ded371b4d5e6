core_sources += files(
  'lab.c',
  'lab_cursor.c',
)
