fuzz_sources = files('fuzz/maps.c', 'fuzz/stored.c', 'fuzz/wire.c')

test_sources = fuzz_sources + files(
  'main.c',
  'support/hosts.c',
  'support/editing.c',
  'support/levels.c',
  'support/loading.c',
  'support/maps.c',
  'support/process.c',
  'support/rig.c',
  'access_test.c',
  'adoption_test.c',
  'base_test.c',
  'carry_identity_test.c',
  'carry_test.c',
  'contest_test.c',
  'controls_test.c',
  'crowd_test.c',
  'ctl_failure_test.c',
  'ctl_test.c',
  'endurance_test.c',
  'definitions_test.c',
  'entities_test.c',
  'links_test.c',
  'entity_placing_test.c',
  'groups_test.c',
  'pose_keys_test.c',
  'export_guard_test.c',
  'export_test.c',
  'faults_test.c',
  'folder_sync_test.c',
  'fuzz_test.c',
  'geometry_test.c',
  'ghost_test.c',
  'handles_test.c',
  'history_rejoin_test.c',
  'history_saving_test.c',
  'history_test.c',
  'join_test.c',
  'lab_test.c',
  'lagsim_test.c',
  'library_test.c',
  'manual_test.c',
  'map_test.c',
  'merge_test.c',
  'password_crowd_test.c',
  'password_test.c',
  'pile_test.c',
  'placer_test.c',
  'prediction_test.c',
  'programs_test.c',
  'prop_export_test.c',
  'random_test.c',
  'reconnect_test.c',
  'recording_test.c',
  'released_test.c',
  'saving_test.c',
  'scenario_test.c',
  'seal_test.c',
  'selection_test.c',
  'server_test.c',
  'sim_test.c',
  'solids_test.c',
  'soak_test.c',
  'socket_test.c',
  'stopping_test.c',
  'terrain_test.c',
  'widget_drag_test.c',
  'widget_pick_test.c',
  'widget_plane_test.c',
  'wire_test.c',
  'usual_world_test.c',
  'world_file_test.c',
)
test_needs = [criterion, simulation_dep]
programs = {'SERVER': server_exe, 'BOT': bot_exe, 'LAGSIM': lagsim_exe, 'MAP': map_exe, 'CTL': ctl_exe}

if has_editor
  test_sources += files('culling_test.c', 'editor_test.c', 'errands_test.c', 'hosting_editor_test.c', 'input_test.c')
  test_needs += view_dep
  programs += {'EDITOR': editor_exe}
endif

# Descriptions leave out the fields whose defaults they want.
test_args = ['-Wno-missing-field-initializers', '-DSCENARIOS="@0@"'.format(meson.project_source_root() / 'tools/scenarios')]
test_args += '-DRECORDINGS="@0@"'.format(meson.current_source_dir() / 'recordings')
test_args += '-DWORLDS="@0@"'.format(meson.current_source_dir() / 'worlds')
test_args += '-DSOURCE_ROOT="@0@"'.format(meson.project_source_root())
test_args += '-DBUILD_ROOT="@0@"'.format(meson.project_build_root())
test_args += '-DPREFIX="@0@"'.format(get_option('prefix'))
test_args += '-DHAS_SDL=@0@'.format(has_editor.to_int())
test_args += '-DSANITIZE_FLAG="@0@"'.format(get_option('b_sanitize') == 'none' ? '' : '-fsanitize=' + get_option('b_sanitize'))
program_targets = [netgizmo_library]
foreach name, program : programs
  test_args += '-D@0@_PROGRAM="@1@"'.format(name, program.full_path())
  program_targets += program
endforeach

test('criterion',
  executable('netgizmo-tests', test_sources, c_args: test_args, dependencies: test_needs, export_dynamic: true),
  depends: program_targets, timeout: 600)

fuzzers = ['map', 'fgd', 'def', 'ent', 'upload', 'download', 'seal', 'level', 'recording', 'world_file',
  'request', 'text']
# With main.c, so that every build tells clang-tidy how to compile it.
fuzz_library = static_library('ng-fuzz', fuzz_sources, 'fuzz/main.c', build_by_default: false,
  c_args: '-Wno-missing-field-initializers', dependencies: simulation_dep)
foreach name : get_option('fuzzers') ? fuzzers : []
  executable('fuzz-' + name, 'fuzz/main.c', c_args: '-DFUZZ_TARGET=fuzz_' + name, link_args: '-fsanitize=fuzzer',
    link_with: fuzz_library, dependencies: simulation_dep)
endforeach
