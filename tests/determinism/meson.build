executable('replay-hash', 'main.c', c_args: strict, dependencies: replay_dep,
  build_by_default: not get_option('programs'))

executable('gizmo-hash', 'gizmo.c', c_args: strict, dependencies: core_needs,
  build_by_default: not get_option('programs'))
