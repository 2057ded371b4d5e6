core_sources += files(
  'blob.c',
  'blob_pack.c',
  'stream.c',
)
