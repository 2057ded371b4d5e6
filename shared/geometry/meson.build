geometry_sources = files(
  'body.c',
  'bvh.c',
  'bvh_build.c',
  'dynamic_bvh.c',
  'expansion.c',
  'hull.c',
  'hull_points.c',
  'hull_trace.c',
  'scenery.c',
  'tree.c',
)
