server_sources += files(
  'control.c',
  'reports.c',
  'request.c',
)
