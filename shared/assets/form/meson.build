shared_sources += files(
  'asset.c',
  'asset_codec.c',
  'asset_request.c',
)
