replay_sources += files(
  'class_defs_format.c',
  'level_format.c',
)

shared_sources += files(
  'catalogue.c',
  'level_codec.c',
  'load.c',
  'map_builder.c',
  'prop_folder.c',
  'scatter.c',
  'workshop.c',
)
