shared_sources += files(
  'baseline.c',
  'history_download.c',
  'interest.c',
)
