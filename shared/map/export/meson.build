shared_sources += files(
  'entity_writer.c',
  'export.c',
  'export_claim.c',
  'export_file.c',
  'export_match.c',
  'exporter.c',
  'identity.c',
  'model_writer.c',
  'mover.c',
  'prop_keys.c',
  'prop_writer.c',
)
