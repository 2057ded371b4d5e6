server_sources += files(
  'asset_answers.c',
)
