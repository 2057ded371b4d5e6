replay_sources += files(
  'curves.c',
  'entity.c',
  'game.c',
  'lexer.c',
  'mapfile.c',
  'materials.c',
  'omitted_layers.c',
  'quake_parser.c',
  'vmf_parser.c',
  'warnings.c',
)

shared_sources += files(
  'vmf_blocks.c',
)
