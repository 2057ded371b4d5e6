placer_sources = files(
  'footing.c',
  'grid.c',
  'landing.c',
  'obstacles.c',
  'placer.c',
  'probe.c',
  'push_out.c',
  'sightlines.c',
  'support.c',
  'surface.c',
  'collision_cache.c',
)
