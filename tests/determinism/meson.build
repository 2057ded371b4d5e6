session_runs = files('meshes.c', 'session.c')

# On Windows it uses the DLL.
executable('library-hash', 'gizmo.c', 'library.c', session_runs, c_args: strict,
  include_directories: ['../..', '../../shared/include'],
  link_with: host_machine.system() == 'windows' ? netgizmo_library : netgizmo_static,
  build_by_default: not get_option('programs'))

if is_posix
  executable('replay-hash', 'replay.c', c_args: strict, dependencies: replay_dep,
    build_by_default: not get_option('programs'))
endif
