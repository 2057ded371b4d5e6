shared_sources += files(
  'export_file.c',
  'glb_document.c',
  'glb_faces.c',
  'glb_file.c',
  'glb_materials.c',
  'glb_mesh.c',
  'glb_model.c',
  'glb_nodes.c',
  'glb_scene.c',
  'glb_shapes.c',
  'glb_skin.c',
)
