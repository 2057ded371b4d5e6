core_sources += files(
  'clicks.c',
  'copy_batch.c',
  'cursor.c',
  'drag_delta.c',
  'edits.c',
  'marquee.c',
  'step.c',
  'step_context.c',
  'step_result.c',
)
