library_needs = [
  declare_dependency(include_directories: ['../..', '../include']),
  cc.find_library('m', required: false),
  # Only cglm's headers: its precompiled functions use SIMD, whose results differ between machines.
  dependency('cglm', include_type: 'system').partial_dependency(compile_args: true, includes: true),
]

# The programs link the static one, and so can use all that it keeps hidden.
netgizmo_library = both_libraries('netgizmo',
  '../math/pose.c',
  '../math/quant.c',
  '../math/trig.c',
  '../math/validate.c',
  core_sources, geometry_sources, placer_sources, widget_sources,
  'checks.c',
  'convert.c',
  'encoding.c',
  'gizmo.c',
  'gizmo_checks.c',
  'hulls.c',
  'meshes.c',
  'place.c',
  'poses.c',
  'self_test.c',
  c_args: strict, dependencies: library_needs, gnu_symbol_visibility: 'hidden',
  version: meson.project_version(), soversion: '0', install: not meson.is_subproject())

# A parent project gets the static one, so that it has nothing to install.
netgizmo_dep = declare_dependency(link_with: netgizmo_library.get_static_lib(), include_directories: '../include',
  version: meson.project_version())
meson.override_dependency('netgizmo', netgizmo_dep)

if not meson.is_subproject()
  install_headers('../include/netgizmo/netgizmo.h', '../include/netgizmo/session.h', subdir: 'netgizmo')
  # By name, since from the target Meson would make users install cglm too.
  import('pkgconfig').generate(name: 'netgizmo', description: 'Predicted multiplayer 3D widgets, and a ghost that places things',
    libraries: ['-L${libdir}', '-lnetgizmo'], libraries_private: '-lm')
endif
