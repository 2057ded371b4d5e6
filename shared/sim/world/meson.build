core_sources += files(
  'blob.c',
  'blob_pack.c',
  'class_defs.c',
  'collision.c',
  'kind.c',
  'level.c',
  'map_keys.c',
  'player_state.c',
  'prop.c',
  'prop_fields.c',
  'world.c',
)
