test_sources += files(
  'adoption_test.c',
  'base_test.c',
  'geometry_test.c',
  'library_test.c',
  'placer_test.c',
  'terrain_test.c',
  'widget_drag_test.c',
  'widget_pick_test.c',
  'widget_plane_test.c',
)
