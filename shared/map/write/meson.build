replay_sources += files(
  'splice.c',
)

shared_sources += files(
  'brush_writer.c',
  'entity_space.c',
  'face_match.c',
  'face_writer.c',
  'key_edits.c',
  'map_writer.c',
  'solid_edit.c',
  'solid_match.c',
  'solid_points.c',
  'solid_writer.c',
)
