map_exe = executable('netgizmo-map', 'map/info.c', 'map/main.c', 'map/place.c',
  c_args: strict, dependencies: shared_dep, install: true)
