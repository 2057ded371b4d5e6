core_sources += files(
  'lab.c',
)
