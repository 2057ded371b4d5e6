editor_sources += files(
  'bindings.c',
  'categories.c',
  'editor_state.c',
  'export_actions.c',
  'fly_camera.c',
  'frame.c',
  'input.c',
  'lab.c',
  'search.c',
  'ui_actions.c',
  'visibility.c',
  'window.c',
)
