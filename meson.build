project('netgizmo', 'c',
  version: '0.1.0', # as in shared/include/netgizmo/netgizmo.h
  license: 'MIT',
  meson_version: '>=0.61',
  default_options: ['c_std=c11', 'buildtype=debugoptimized', 'warning_level=2'],
)

cc = meson.get_compiler('c')

add_project_arguments(
  '-D_DEFAULT_SOURCE',
  # Fused multiply-adds round differently, and prediction needs the same bits on every machine.
  # gcc's vectoriser fuses even with contraction off. The library's sources also see to this themselves, in
  # shared/base/exact_float.h; these are for the rest, such as the map's compiler.
  '-ffp-contract=off',
  '-fno-tree-vectorize',
  language: 'c',
)

strict = ['-Wconversion', '-Wstrict-prototypes', '-Wmissing-prototypes', '-Wvla']
# In a unity build, one file's variables would shadow another file's types.
if get_option('unity') == 'off'
  strict += '-Wshadow'
endif

# MinGW's isfinite() and its like have a branch for floats, which is warned of though it is not taken.
if host_machine.system() == 'windows'
  strict += '-Wno-float-conversion'
endif

# Elsewhere only the library can be built, with -Dprograms=false.
is_posix = host_machine.system() not in ['windows', 'wasi']
if get_option('programs') and not is_posix and not meson.is_subproject()
  error('Only the library builds for ' + host_machine.system() + ': add -Dprograms=false')
endif

subdir('shared')
if meson.is_subproject()
  subdir_done()
endif

subdir('tests/determinism')
if not get_option('programs')
  subdir_done()
endif

subdir('server')
subdir('client')
subdir('tools')

criterion = dependency('criterion', required: get_option('tests'), include_type: 'system')
if criterion.found()
  subdir('tests')
endif
