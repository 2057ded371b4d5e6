core_sources += files(
  'arrivals.c',
  'bulk_channel.c',
  'bulk_window.c',
  'faults.c',
  'flow.c',
  'link.c',
  'reliable_stream.c',
  'round_trip.c',
)
