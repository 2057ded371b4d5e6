shared_sources += files(
  'key_roles.c',
  'motion.c',
  'pose_keys.c',
)
