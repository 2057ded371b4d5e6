editor_sources += files(
  'bone_rows.c',
  'brush_rows.c',
  'brush_summary.c',
  'class_row.c',
  'inspector.c',
  'key_rows.c',
  'numbers.c',
  'output_rows.c',
  'output_summary.c',
  'parent_row.c',
  'pose_rows.c',
  'summary.c',
)
