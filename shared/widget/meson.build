widget_sources = files(
  'apply.c',
  'arrow.c',
  'delta.c',
  'disc.c',
  'draw_list.c',
  'gizmo.c',
  'handle.c',
  'plane.c',
  'typed.c',
  'widget.c',
  'wireframe.c',
)
