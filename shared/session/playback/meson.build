core_sources += files(
  'bone_playback.c',
  'brush_playback.c',
  'track.c',
)
