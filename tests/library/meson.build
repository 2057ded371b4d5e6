test_sources += files(
  'adoption_test.c',
  'base_test.c',
  'first_release_test.c',
  'geometry_test.c',
  'library_test.c',
  'modifiers_test.c',
  'one_gizmo_test.c',
  'placer_test.c',
  'terrain_test.c',
  'widget_drag_test.c',
  'widget_pick_test.c',
  'widget_plane_test.c',
)
