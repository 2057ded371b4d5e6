test_sources += files(
  'categories_test.c',
  'culling_test.c',
  'editor_test.c',
  'export_actions_test.c',
  'hosting_editor_test.c',
  'hud_test.c',
  'input_test.c',
  'inspector_test.c',
  'panels_test.c',
  'screen.c',
  'views_test.c',
)
