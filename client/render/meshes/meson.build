editor_sources += files(
  'hull_mesh.c',
  'level_meshes.c',
  'loaded_assets.c',
  'prop_models.c',
  'surface_shaders.c',
  'surfaces.c',
)
