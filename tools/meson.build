map_exe = executable('netgizmo-map', 'map/info.c', 'map/main.c', 'map/place.c',
  c_args: strict, dependencies: shared_dep, install: true)

bot_exe = executable('netgizmo-bot', 'bot/load.c', 'bot/texture_list.c', 'bot/main.c', c_args: strict, dependencies: client_dep, install: true)

ctl_exe = executable('netgizmo-ctl', 'ctl/call.c', 'ctl/export.c', 'ctl/main.c', 'ctl/print.c',
  c_args: strict, dependencies: server_dep, install: true)

# Linked whole, and exported, so that ENet's calls reach the simulated network.
simulation_dep = declare_dependency(
  link_whole: static_library('ng-simulation',
    'lagsim/audit.c', 'lagsim/brush_audit.c', 'lagsim/key_audit.c', 'lagsim/parent_audit.c',
    'lagsim/invent/invent.c', 'lagsim/invent/invent_brushes.c', 'lagsim/invent/inventor.c',
    'lagsim/invent/figure.c', 'lagsim/invent/invent_poses.c', 'lagsim/bone_audit.c',
    'lagsim/lodging.c', 'lagsim/network.c', 'lagsim/simulation.c',
    'lagsim/walk/walk_audit.c', 'lagsim/walk/wander.c',
    c_args: strict, dependencies: server_dep),
  dependencies: [client_dep, server_dep],
)

lagsim_exe = executable('netgizmo-lagsim',
  'lagsim/main.c', 'lagsim/play.c', 'lagsim/plot.c', 'lagsim/progress.c', 'lagsim/replay.c', 'lagsim/soak.c',
  'lagsim/svg.c', 'lagsim/sweep.c',
  c_args: strict, dependencies: simulation_dep, export_dynamic: true, install: true)

# The tests build these against the installed library. Here they get the strict warnings, and clang-tidy its flags.
executable('example-rollback', 'examples/rollback.c', c_args: strict, dependencies: netgizmo_dep)
executable('example-lamps', 'examples/lamps.c', c_args: strict, dependencies: netgizmo_dep)
if has_editor
  boxes_exe = executable('example-boxes', 'examples/boxes.c', '../tests/session/boxes_script.c', c_args: strict,
    link_args: '-Wl,--wrap=SDL_PollEvent,--wrap=ng_session_client_update,--wrap=ng_session_server_update',
    dependencies: [netgizmo_dep, dependency('sdl2', include_type: 'system')])
  executable('example-room', 'examples/room.c', c_args: strict,
    dependencies: [netgizmo_dep, dependency('sdl2', include_type: 'system')])
endif

mesh_scenes = files('bench/geometry/mesh_scenes.c') # the tests use them too
if get_option('b_sanitize') == 'none' # with one, their times would mean nothing
  subdir('bench')
endif
subdir('package')
