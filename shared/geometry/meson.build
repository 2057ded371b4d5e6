geometry_sources = files('body.c', 'bvh.c', 'bvh_build.c', 'expansion.c', 'hull.c', 'tree.c')
