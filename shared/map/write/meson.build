replay_sources += files(
  'moved_solids.c',
  'splice.c',
)

shared_sources += files(
  'brush_writer.c',
  'key_edits.c',
  'map_writer.c',
)
