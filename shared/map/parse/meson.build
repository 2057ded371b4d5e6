replay_sources += files(
  'curves.c',
  'game.c',
  'lexer.c',
  'mapfile.c',
  'materials.c',
  'omitted_layers.c',
  'parse.c',
  'parsers.c',
  'quake_parser.c',
  'vmf_blocks.c',
  'vmf_parser.c',
  'warnings.c',
)
