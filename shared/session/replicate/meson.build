core_sources += files(
  'baseline.c',
  'client_stream.c',
  'command_budget.c',
  'downlink.c',
  'event_log.c',
  'history_download.c',
  'interest.c',
  'replicator.c',
  'resume.c',
)
