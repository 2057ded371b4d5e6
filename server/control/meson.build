server_sources += files(
  'admin.c',
  'control.c',
  'metrics.c',
  'reports.c',
  'request.c',
)
