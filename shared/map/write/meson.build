replay_sources += files(
  'moved_solids.c',
  'splice.c',
)

shared_sources += files(
  'alignment.c',
  'brush_writer.c',
  'face_points.c',
  'face_style.c',
  'key_edits.c',
  'map_writer.c',
)
