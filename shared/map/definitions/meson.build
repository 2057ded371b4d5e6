shared_sources += files(
  'def_parser.c',
  'definition_files.c',
  'definitions.c',
  'ent_parser.c',
  'fgd_parser.c',
  'inheritance.c',
  'starter_classes.c',
  'usual_classes.c',
)
