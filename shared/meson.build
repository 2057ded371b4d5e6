# Each folder adds its files to one of these, by what they need. The core is the library, and
# library/CMakeLists.txt reads its lists too.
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
subdir('geometry')
subdir('library/client')
subdir('library/lab')
subdir('library/server')
subdir('library/session')
subdir('map')
subdir('map/compile')
subdir('map/definitions')
subdir('map/export')
subdir('map/keys')
subdir('map/parse')
subdir('map/paste')
subdir('map/write')
subdir('math')
subdir('net/channel')
subdir('net/protocol')
subdir('os')
subdir('placer')
subdir('record')
subdir('scenario')
subdir('session/playback')
subdir('session/predict')
subdir('session/replicate')
subdir('sim/brushes')
subdir('sim/edit')
subdir('sim/events')
subdir('sim/fields')
subdir('sim/keys')
subdir('sim/links')
subdir('sim/parents')
subdir('sim/move')
subdir('sim/place')
subdir('sim/world')
subdir('sim')
subdir('skeleton')
subdir('transport')
subdir('widget')

subdir('library')
if meson.is_subproject()
  subdir_done()
endif

core_needs = library_needs + netgizmo_dep
if not is_posix
  subdir_done()
endif

# What it takes to read a map and replay a recording, which needs no more than the core does.
replay_dep = declare_dependency(
  link_with: static_library('ng-replay', replay_sources,
    c_args: strict, dependencies: core_needs),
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
