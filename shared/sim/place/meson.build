core_sources += files(
  'drop.c',
  'fall.c',
  'ghost.c',
  'place_request.c',
  'prop_index.c',
  'surroundings.c',
)
