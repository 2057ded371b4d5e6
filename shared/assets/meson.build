shared_sources += files(
  'asset_finder.c',
  'asset_worker.c',
  'entity_model.c',
  'game_files.c',
  'model_expression.c',
  'new_map.c',
  'picture_finder.c',
  'survey.c',
)
