shared_sources += files(
  'arrivals.c',
  'faults.c',
  'flow.c',
  'link.c',
  'reliable_stream.c',
  'round_trip.c',
)
