# The package for find_package(). It finds the install from its own place, so the install can be moved.
fs = import('fs')
package_folder = get_option('libdir') / 'cmake/netgizmo'
to_prefix = '${_netgizmo_here}'
foreach step : package_folder.split('/')
  to_prefix += '/..'
endforeach
prefix = fs.is_absolute(package_folder) ? get_option('prefix') : to_prefix

is_dll = host_machine.system() == 'windows'
shared_object = is_dll ? netgizmo_library : netgizmo_library.get_shared_lib()
package = {
  'VERSION': meson.project_version(),
  'MAJOR_VERSION': meson.project_version().split('.')[0],
  'POINTER_SIZE': cc.sizeof('void *'),
  'INCLUDE_FOLDER': prefix / get_option('includedir'),
  'LIBRARY_FOLDER': prefix / get_option('libdir'),
  'SHARED_LIBRARY': prefix / get_option(is_dll ? 'bindir' : 'libdir') / fs.name(shared_object.full_path()),
}
foreach name : ['netgizmo-config.cmake', 'netgizmo-config-version.cmake']
  configure_file(input: name + '.in', output: name, configuration: package, format: 'cmake@', install_dir: package_folder)
endforeach
