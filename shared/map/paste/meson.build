shared_sources += files(
  'paste_reader.c',
)
