geometry_sources = files('body.c', 'bvh.c', 'bvh_build.c', 'hull.c', 'tree.c')
