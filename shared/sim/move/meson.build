core_sources += files(
  'box_trace.c',
  'free_place.c',
  'player_move.c',
  'slide.c',
  'walk_collision.c',
  'walking.c',
)
