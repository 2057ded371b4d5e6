subdir('canvas')
subdir('gizmos')

editor_sources += files(
  'asset_order.c',
  'brush_draw.c',
  'culling.c',
  'hull_mesh.c',
  'level_meshes.c',
  'link_lines.c',
  'loaded_assets.c',
  'occlusion.c',
  'prop_models.c',
  'shadows.c',
  'surface_shaders.c',
  'surfaces.c',
  'thumbnails.c',
  'world_renderer.c',
)
