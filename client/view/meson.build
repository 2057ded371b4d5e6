view_dep = declare_dependency(
  link_with: static_library('ng-view',
    'bindings.c', 'canvas.c', 'company.c', 'desk.c', 'editor.c',
    'errands.c', 'search.c', 'flight.c', 'lab.c', 'net_graph.c',
    'font.c', 'gizmos.c', 'guides.c', 'help.c', 'hud.c', 'input.c',
    'inspector.c', 'palette.c', 'pictures.c', 'shader.c', 'shadows.c',
    'sketch.c', 'stage.c', 'surfaces.c', 'tags.c', 'toolbar.c', 'ui.c',
    'window.c',
    c_args: strict, dependencies: view_needs),
  dependencies: view_needs,
)
