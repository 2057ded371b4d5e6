editor_sources += files(
  'bindings.c',
  'editor_state.c',
  'export_actions.c',
  'fly_camera.c',
  'input.c',
  'lab.c',
  'search.c',
  'window.c',
)
