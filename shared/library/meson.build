core_sources += files(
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
)

library_needs = [
  declare_dependency(include_directories: ['../..', '../include']),
  cc.find_library('m', required: false),
  # Only cglm's headers: its precompiled functions use SIMD, whose results differ between machines.
  dependency('cglm', include_type: 'system').partial_dependency(compile_args: true, includes: true),
]

# The programs link the static one, and so can use all that it keeps hidden.
is_installed = not meson.is_subproject()
library_options = {'dependencies': library_needs, 'gnu_symbol_visibility': 'hidden', 'install': is_installed}
shared_options = library_options + {'version': meson.project_version(), 'soversion': '0'}
if host_machine.system() == 'windows'
  # They share no objects, or whatever links the static one would export the library. The DLL needs no other of MinGW's.
  netgizmo_library = shared_library('netgizmo', core_sources, c_args: strict + '-DNG_BUILDING_DLL',
    link_args: '-static-libgcc', kwargs: shared_options)
  netgizmo_static = static_library('netgizmo', core_sources, c_args: strict, kwargs: library_options)
else
  netgizmo_library = both_libraries('netgizmo', core_sources, c_args: strict, kwargs: shared_options)
  netgizmo_static = netgizmo_library.get_static_lib()
endif

# A parent project gets the static one, so that it has nothing to install.
netgizmo_dep = declare_dependency(link_with: netgizmo_static, include_directories: '../include',
  version: meson.project_version())
meson.override_dependency('netgizmo', netgizmo_dep)

if not is_installed
  subdir_done()
endif

install_headers('../include/netgizmo/netgizmo.h', '../include/netgizmo/session.h', subdir: 'netgizmo')
# By name, since from the target Meson would make users install cglm too.
import('pkgconfig').generate(name: 'netgizmo', description: 'Predicted multiplayer 3D widgets, and a ghost that places things',
  libraries: ['-L${libdir}', '-lnetgizmo'], libraries_private: '-lm')
subdir('cmake')

custom_target('single-file', input: core_sources, output: 'netgizmo.c', depfile: 'netgizmo.d',
  command: [find_program('../../tools/package/single-file'), '@OUTPUT@', '@DEPFILE@', '@INPUT@'],
  install: true, install_dir: get_option('datadir') / 'netgizmo/single')
