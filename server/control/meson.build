server_sources += files(
  'admin.c',
  'control.c',
  'reports.c',
  'request.c',
)
