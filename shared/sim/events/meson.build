core_sources += files(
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
