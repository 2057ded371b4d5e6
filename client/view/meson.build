view_dep = declare_dependency(
  link_with: static_library('ng-view',
    'bindings.c', 'canvas.c', 'company.c', 'culling.c', 'declutter.c', 'desk.c', 'dialog.c', 'editor.c', 'errands.c',
    'flight.c', 'font.c', 'gizmos.c', 'guides.c', 'help.c', 'hud.c', 'input.c', 'inspector.c', 'lab.c',
    'models.c', 'net_graph.c', 'occlusion.c', 'palette.c', 'pictures.c', 'search.c', 'shader.c',
    'shadows.c', 'sketch.c', 'stage.c', 'surfaces.c', 'tags.c', 'toolbar.c', 'ui.c', 'window.c',
    c_args: strict, dependencies: view_needs),
  dependencies: view_needs,
)
