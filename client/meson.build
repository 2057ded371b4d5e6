client_dep = declare_dependency(
  link_with: static_library('ng-client',
    'predict/blind.c',
    'predict/camera.c',
    'predict/client.c',
    'predict/connection.c',
    'predict/credentials.c',
    'predict/inbox.c',
    'predict/login.c',
    'predict/map_cache.c',
    'predict/net_log.c',
    'predict/notices.c',
    'predict/pins.c',
    'predict/predictor.c',
    'predict/receiving.c',
    'predict/rejoin.c',
    'predict/scene.c',
    'predict/sending.c',
    'predict/server_view.c',
    'predict/sync_test.c',
    'predict/track.c',
    'predict/viewpoint.c',
    'script/expect.c',
    'script/hand.c',
    'script/machine.c',
    'script/puppet.c',
    'script/report.c',
    'script/crowd.c',
    'script/neighbours.c',
    'script/routine.c',
    'script/troupe.c',
    c_args: strict, dependencies: shared_dep),
  dependencies: shared_dep,
)

view_needs = [client_dep]
has_editor = true
foreach name : ['sdl2', 'SDL2_ttf', 'epoxy', 'fontconfig', 'stb']
  view_needs += dependency(name, required: get_option('client'), include_type: 'system')
  has_editor = has_editor and view_needs[-1].found()
endforeach

if has_editor
  subdir('view')
  editor_exe = executable('netgizmo', 'main.c', 'options.c',
    c_args: strict, dependencies: [view_dep, server_dep], install: true)
endif
