editor_sources += files(
  'edited_meshes.c',
  'hull_mesh.c',
  'level_meshes.c',
  'loaded_assets.c',
  'mesh_maker.c',
  'mesh_pool.c',
  'prop_models.c',
  'shown_brushes.c',
  'surface_shaders.c',
  'surfaces.c',
)
