shared_sources += files(
  'groups.c',
  'key_roles.c',
  'links.c',
  'motion.c',
  'overlays.c',
  'pose_keys.c',
)
