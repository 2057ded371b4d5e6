core_sources += files(
  'bone_frames.c',
  'bone_turns.c',
  'limb.c',
  'quat.c',
  'skeleton.c',
  'skeleton_codec.c',
)
