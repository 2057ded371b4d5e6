placer_sources = files(
  'collision_cache.c',
  'footing.c',
  'grid.c',
  'landing.c',
  'obstacles.c',
  'placer.c',
  'probe.c',
  'push_out.c',
  'query.c',
  'sightlines.c',
  'support.c',
  'surface.c',
)
