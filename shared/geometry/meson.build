geometry_sources = files(
  'body.c',
  'bvh.c',
  'bvh_build.c',
  'expansion.c',
  'hull.c',
  'hull_trace.c',
  'tree.c',
)
