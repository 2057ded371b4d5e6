server_needs = [shared_dep, dependency('sqlite3', version: '>=3.35')]

server_sources = []
server_sources += files(
  'checkpoint_requests.c',
  'histories.c',
  'hosting.c',
  'map_file.c',
  'reload.c',
  'restore.c',
  'revert.c',
  'roster.c',
  'saving.c',
  'server.c',
  'server_thread.c',
  'sessions.c',
  'usual_world.c',
)
subdir('admission')
subdir('assets')
subdir('control')
subdir('merge')
subdir('store')
subdir('store/tables')

server_dep = declare_dependency(
  link_with: static_library('ng-server', server_sources,
    c_args: strict, dependencies: server_needs),
  dependencies: server_needs,
)

server_exe = executable('netgizmo-server', 'main.c', 'options.c', 'control/http.c',
  c_args: strict, dependencies: [server_dep, dependency('libmicrohttpd', version: '>=0.9.71')], install: true)

configure_file(input: 'netgizmo@.service.in', output: 'netgizmo@.service',
  configuration: {'bindir': get_option('prefix') / get_option('bindir')},
  install_dir: 'lib/systemd/system')
