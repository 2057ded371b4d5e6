client_sources = []
editor_sources = files('editor.c', 'live_link.c', 'prefab_saving.c', 'scene_export.c', 'switcher.c', 'workspace.c')
subdir('assets')
subdir('brushes')
subdir('editor')
subdir('launcher')
subdir('net')
subdir('render')
subdir('script')
subdir('ui')
subdir('view')

client_dep = declare_dependency(
  link_with: static_library('ng-client', client_sources,
    c_args: strict, dependencies: shared_dep),
  dependencies: shared_dep,
)

# SDL's header would bring in every x86 intrinsic, which is most of the time that a file takes to compile.
editor_needs = [client_dep, server_dep, declare_dependency(compile_args: '-DSDL_DISABLE_IMMINTRIN_H')]
has_editor = true
foreach name : ['sdl2', 'SDL2_ttf', 'epoxy', 'fontconfig', 'fribidi', 'imgui']
  editor_needs += dependency(name, required: get_option('client'), include_type: 'system')
  has_editor = has_editor and editor_needs[-1].found()
endforeach
has_editor = has_editor and add_languages('cpp', required: get_option('client'), native: false)

if has_editor
  # Dear ImGui is C++, and so are the files that call it.
  strict_cpp = ['-Wconversion', '-Wshadow', '-Wmissing-declarations', '-Wvla']
  editor_dep = declare_dependency(
    link_with: static_library('ng-editor', editor_sources, c_args: strict, cpp_args: strict_cpp,
      override_options: 'cpp_std=c++17', dependencies: editor_needs),
    dependencies: editor_needs,
  )
  editor_exe = executable('netgizmo', 'main.c', 'options.c',
    c_args: strict, dependencies: editor_dep, install: true)
endif
