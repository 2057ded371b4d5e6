server_sources += files(
  'entity_pairing.c',
  'history.c',
  'overlaps.c',
  'pairing.c',
  'pieces.c',
  'rebase.c',
  'summary.c',
  'verdicts.c',
)
