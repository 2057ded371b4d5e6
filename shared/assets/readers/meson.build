shared_sources += files(
  'any_model.c',
  'bsp.c',
  'gltf.c',
  'images.c',
  'md2.c',
  'md3.c',
  'mdl.c',
  'mount.c',
  'shaders.c',
  'sprite.c',
  'stb_decoders.c',
  'wad.c',
)
