core_sources += files(
  'affine.c',
  'alignment.c',
  'csg.c',
  'face_points.c',
  'faces.c',
  'faces_codec.c',
  'primitives.c',
  'reshape.c',
  'texturing.c',
)
