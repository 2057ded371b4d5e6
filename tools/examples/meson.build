# A project of its own, as a game's would be. It finds an installed netgizmo, or else subprojects/netgizmo.wrap.
project('netgizmo-examples', 'c', default_options: ['c_std=c99'])

netgizmo = dependency('netgizmo', fallback: 'netgizmo')
executable('rollback', 'rollback.c', c_args: '-ffp-contract=off', dependencies: netgizmo)

executable('lamps', 'lamps.c', c_args: '-ffp-contract=off', dependencies: netgizmo)

sdl = dependency('sdl2', required: false)
if sdl.found()
  executable('boxes', 'boxes.c', dependencies: [netgizmo, sdl])
  executable('room', 'room.c', dependencies: [netgizmo, sdl])
endif
