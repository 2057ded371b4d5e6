subdir('geometry')
subdir('placer')
subdir('widget')
subdir('library')
if meson.is_subproject()
  subdir_done()
endif

# Each folder adds its files to one of these, by what they need.
core_sources = []
replay_sources = []
shared_sources = []
subdir('assets')
subdir('assets/form')
subdir('assets/readers')
subdir('base')
subdir('brush')
subdir('codec')
subdir('export')
subdir('map')
subdir('map/compile')
subdir('map/definitions')
subdir('map/export')
subdir('map/keys')
subdir('map/parse')
subdir('map/paste')
subdir('map/write')
subdir('net/channel')
subdir('net/protocol')
subdir('os')
subdir('record')
subdir('scenario')
subdir('session/playback')
subdir('session/predict')
subdir('session/replicate')
subdir('sim/brushes')
subdir('sim/edit')
subdir('sim/events')
subdir('sim/keys')
subdir('sim/links')
subdir('sim/parents')
subdir('sim/move')
subdir('sim/place')
subdir('sim/world')
subdir('sim')
subdir('skeleton')
subdir('transport')

core_needs = library_needs + netgizmo_dep

# With the library, the deterministic folders.
core_library = static_library('ng-core', core_sources,
  c_args: strict, dependencies: core_needs)

# What it takes to read a map and replay a recording, which needs no more than the core does.
replay_dep = declare_dependency(
  link_with: [
    static_library('ng-replay', replay_sources,
      c_args: strict, dependencies: core_needs),
    core_library,
  ],
  dependencies: core_needs,
)

if not get_option('programs')
  subdir_done()
endif

shared_needs = [replay_dep]
foreach name : ['assimp', 'expat', 'jansson', 'libenet', 'libsodium', 'physfs', 'stb', 'threads', 'zlib']
  shared_needs += dependency(name, include_type: 'system')
endforeach

shared_dep = declare_dependency(
  link_with: static_library('ng-shared', shared_sources,
    c_args: strict, dependencies: shared_needs),
  dependencies: shared_needs,
)
