bench_dep = declare_dependency(
  link_with: static_library('ng-bench', 'bench.c', 'edit_site.c', 'scratch.c', c_args: strict, dependencies: shared_dep),
  dependencies: shared_dep,
)
predicted_player = files('predicted_player.c')

subdir('brushes')
subdir('frame')

benchmark('simulator',
  executable('bench-simulator', 'simulator.c', c_args: strict, dependencies: simulation_dep, export_dynamic: true), timeout: 300)

benchmark('join',
  executable('bench-join', 'join.c', c_args: strict, dependencies: [bench_dep, simulation_dep], export_dynamic: true), timeout: 300)

benchmark('rollback', executable('bench-rollback', 'rollback.c', predicted_player, c_args: strict, dependencies: [bench_dep, client_dep]), timeout: 300)

benchmark('walk', executable('bench-walk', 'walk.c', predicted_player, c_args: strict, dependencies: [bench_dep, client_dep]), timeout: 300)
benchmark('limb', executable('bench-limb', 'limb.c', predicted_player, files('../lagsim/invent/figure.c'), c_args: strict, dependencies: [bench_dep, client_dep]), timeout: 300)

subdir('tick')

benchmark('load', executable('bench-load', 'load.c', c_args: strict, dependencies: bench_dep), timeout: 300)

subdir('geometry')
