geometry_sources = files('body.c', 'hull.c', 'tree.c')
