server_needs = [shared_dep, dependency('sqlite3'), dependency('threads')]

subdir('control')
subdir('merge')
subdir('store')

server_dep = declare_dependency(
  link_with: static_library('ng-server',
    'admin.c',
    'baseline.c',
    'commands.c',
    'feeds.c',
    'gallery.c',
    'gate.c',
    'guesses.c',
    'histories.c',
    'history_download.c',
    'hosting.c',
    'roster.c',
    'saving.c',
    'server.c',
    'server_thread.c',
    'sessions.c',
    'snapshots.c',
    'strain.c',
    'usual_world.c',
    control_sources, merge_sources, store_sources,
    c_args: strict, dependencies: server_needs),
  dependencies: server_needs,
)

server_exe = executable('netgizmo-server', 'main.c', 'options.c',
  c_args: strict, dependencies: server_dep, install: true)

configure_file(input: 'netgizmo@.service.in', output: 'netgizmo@.service',
  configuration: {'bindir': get_option('prefix') / get_option('bindir')},
  install_dir: 'lib/systemd/system')
