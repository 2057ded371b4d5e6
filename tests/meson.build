test_sources = files(
  'main.c', 'support/levels.c', 'support/maps.c', 'support/process.c', 'support/rig.c',
  'fuzz/targets.c', 'entities_test.c', 'export_test.c', 'lab_test.c', 'faults_test.c', 'reconnect_test.c', 'recording_test.c', 'soak_test.c', 'lagsim_test.c',
  'base_test.c', 'contest_test.c', 'controls_test.c', 'geometry_test.c', 'ghost_test.c', 'handles_test.c',
  'history_test.c', 'map_test.c', 'placer_test.c', 'prediction_test.c', 'programs_test.c', 'random_test.c',
  'scenario_test.c', 'selection_test.c', 'server_test.c', 'sim_test.c', 'widget_drag_test.c',
  'widget_pick_test.c', 'widget_plane_test.c', 'wire_test.c',
)
test_needs = [criterion, simulation_dep]
programs = {'SERVER': server_exe, 'BOT': bot_exe, 'LAGSIM': lagsim_exe, 'MAP': map_exe}

if has_editor
  test_sources += files('editor_test.c', 'input_test.c')
  test_needs += view_dep
  programs += {'EDITOR': editor_exe}
endif

# Descriptions leave out the fields whose defaults they want.
test_args = ['-Wno-missing-field-initializers', '-DSCENARIOS="@0@"'.format(meson.project_source_root() / 'tools/scenarios')]
test_args += '-DRECORDINGS="@0@"'.format(meson.current_source_dir() / 'recordings')
program_targets = []
foreach name, program : programs
  test_args += '-D@0@_PROGRAM="@1@"'.format(name, program.full_path())
  program_targets += program
endforeach

test('criterion',
  executable('netgizmo-tests', test_sources, c_args: test_args, dependencies: test_needs, export_dynamic: true),
  depends: program_targets, timeout: 600)

foreach reader : get_option('fuzzers') ? ['map', 'fgd'] : []
  executable('fuzz-' + reader, 'fuzz/targets.c', dependencies: shared_dep, link_args: '-fsanitize=fuzzer',
    c_args: ['-Wno-missing-field-initializers', '-Dfuzz_@0@=LLVMFuzzerTestOneInput'.format(reader)])
endforeach
