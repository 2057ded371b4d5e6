core_sources += files(
  'pose.c',
  'quant.c',
  'trig.c',
  'validate.c',
)
