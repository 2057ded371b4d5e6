server_dep = declare_dependency(
  link_with: static_library('ng-server', 'commands.c', 'feeds.c', 'roster.c', 'server.c', 'snapshots.c',
    c_args: strict, dependencies: shared_dep),
  dependencies: shared_dep,
)

server_exe = executable('netgizmo-server', 'main.c', c_args: strict, dependencies: server_dep, install: true)
