editor_sources += files(
  'canvas.c',
  'font.c',
  'shader.c',
)
