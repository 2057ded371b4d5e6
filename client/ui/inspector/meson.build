editor_sources += files(
  'class_row.c',
  'inspector.c',
  'key_rows.c',
  'numbers.c',
  'output_rows.c',
  'output_summary.c',
  'pose_rows.c',
  'summary.c',
)
