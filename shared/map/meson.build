replay_sources += files(
  'class_defs_format.c',
  'level_format.c',
)

shared_sources += files(
  'blank_map.c',
  'catalogue.c',
  'face_looks.c',
  'level_codec.c',
  'load.c',
  'map_builder.c',
  'mesh_boxes.c',
  'mesh_hulls.c',
  'model_prop.c',
  'prefab_entities.c',
  'prop_folder.c',
  'scatter.c',
  'workshop.c',
)
