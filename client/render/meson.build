subdir('canvas')
subdir('gizmos')
subdir('meshes')

editor_sources += files(
  'asset_order.c',
  'brush_draw.c',
  'brush_highlights.c',
  'culling.c',
  'ground_grid.c',
  'leak_line.c',
  'link_lines.c',
  'occlusion.c',
  'prop_draw.c',
  'shadows.c',
  'thumbnails.c',
  'world_renderer.c',
)
