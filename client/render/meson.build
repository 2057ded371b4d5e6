subdir('canvas')
subdir('gizmos')

editor_sources += files(
  'brush_draw.c',
  'culling.c',
  'link_lines.c',
  'models.c',
  'occlusion.c',
  'shadows.c',
  'surfaces.c',
  'thumbnails.c',
  'world_renderer.c',
)
