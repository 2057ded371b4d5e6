core_sources += files(
  'collision.c',
  'level.c',
  'player_state.c',
  'prop.c',
  'world.c',
)
