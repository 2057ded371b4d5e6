editor_sources += files(
  'bidi.c',
  'canvas.c',
  'font.c',
  'shader.c',
)
