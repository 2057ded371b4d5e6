shared_sources += files(
  'grammar.c',
  'scenario.c',
)
