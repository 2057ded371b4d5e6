fuzz_sources = files('fuzz/assets.c', 'fuzz/brushes.c', 'fuzz/maps.c', 'fuzz/session.c', 'fuzz/stored.c',
  'fuzz/wire.c', 'support/session_game.c')

test_sources = fuzz_sources + files(
  'main.c',
  'support/box_models.c',
  'support/brush_edits.c',
  'support/hosts.c',
  'support/damage.c',
  'support/editing.c',
  'support/levels.c',
  'support/loading.c',
  'support/maps.c',
  'support/memory_game.c',
  'support/merging.c',
  'support/parts.c',
  'support/process.c',
  'support/rig.c',
  'support/session_lab.c',
  'support/skinned_models.c',
)
subdir('assets')
subdir('bones')
subdir('brushes')
subdir('library')
subdir('map')
subdir('net')
subdir('parents')
subdir('props')
subdir('scenery')
subdir('server')
subdir('session')
subdir('sim')
subdir('store')
subdir('tools')
subdir('walking')

test_needs = [criterion, simulation_dep]
programs = {'SERVER': server_exe, 'BOT': bot_exe, 'LAGSIM': lagsim_exe, 'MAP': map_exe, 'CTL': ctl_exe}

if has_editor
  subdir('editor')
  subdir('editor_brushes')
  subdir('render')
  test_needs += editor_dep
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
program_targets = has_editor ? [netgizmo_library, boxes_exe] : [netgizmo_library]
foreach name, program : programs
  test_args += '-D@0@_PROGRAM="@1@"'.format(name, program.full_path())
  program_targets += program
endforeach

test('criterion',
  executable('netgizmo-tests', test_sources, c_args: test_args, dependencies: test_needs, export_dynamic: true),
  depends: program_targets, timeout: 600)

fuzzers = ['map', 'fgd', 'def', 'ent', 'upload', 'download', 'secure_channel', 'level', 'recording', 'world_file',
  'request', 'text', 'picture', 'wad', 'shader', 'model', 'gltf', 'archive', 'model_expression', 'asset', 'bulk',
  'brush', 'paste', 'session', 'saved_objects']
# With main.c, so that every build tells clang-tidy how to compile it.
fuzz_library = static_library('ng-fuzz', fuzz_sources, 'fuzz/main.c', build_by_default: false,
  c_args: '-Wno-missing-field-initializers', dependencies: simulation_dep)
foreach name : get_option('fuzzers') ? fuzzers : []
  executable('fuzz-' + name, 'fuzz/main.c', c_args: '-DFUZZ_TARGET=fuzz_' + name, link_args: '-fsanitize=fuzzer',
    link_with: fuzz_library, dependencies: simulation_dep)
endforeach
