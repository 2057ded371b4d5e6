geometry_bench_dep = declare_dependency(
  link_with: static_library('ng-bench-geometry', 'aims.c', 'timing.c', c_args: strict, dependencies: bench_dep),
  dependencies: bench_dep,
)

# Debian's Embree has no pkg-config file.
embree = cc.find_library('embree3', has_headers: 'embree3/rtcore.h', required: false)

benchmark('ray',
  executable('bench-ray', 'ray.c', embree.found() ? 'embree.c' : 'no_embree.c',
    c_args: strict, dependencies: [geometry_bench_dep, embree]), timeout: 300)

bullet = dependency('bullet', required: false, include_type: 'system')
has_bullet = bullet.found() and add_languages('cpp', required: false, native: false)

peer_loop = files('pull_back.c', has_bullet ? 'bullet.cpp' : 'no_bullet.c')

benchmark('place',
  executable('bench-place', 'place.c', 'furnished.c', peer_loop,
    c_args: strict, dependencies: [geometry_bench_dep, has_bullet ? bullet : []]), timeout: 300)

benchmark('mesh',
  executable('bench-mesh', 'mesh.c', mesh_scenes, peer_loop,
    c_args: strict, dependencies: [geometry_bench_dep, has_bullet ? bullet : []]), timeout: 300)

benchmark('edited',
  executable('bench-edited', 'edited.c', 'random_edits.c', c_args: strict, dependencies: geometry_bench_dep), timeout: 300)
