core_sources += files(
  'action.c',
  'copy_batch.c',
  'cursor.c',
  'drag_delta.c',
  'key_drag.c',
  'id_list.c',
  'marquee.c',
  'step.c',
  'step_context.c',
  'step_cursor.c',
  'step_result.c',
)
