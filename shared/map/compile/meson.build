replay_sources += files(
  'brush_entities.c',
  'classes.c',
  'compile.c',
  'entity_bodies.c',
  'export_keys.c',
  'exported_props.c',
  'mover_clips.c',
  'prop_part.c',
  'solids.c',
  'source.c',
  'start.c',
  'textures.c',
)
