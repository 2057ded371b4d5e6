core_sources += files(
  'bone_drag.c',
  'brush_drag.c',
  'commit.c',
  'event.c',
  'handles.c',
  'history.c',
  'history_part.c',
  'hold.c',
  'last_editors.c',
  'post.c',
  'selection.c',
)
