client_sources += files(
  'client.c',
  'connection.c',
  'credentials.c',
  'login.c',
  'map_cache.c',
  'pins.c',
  'receiving.c',
  'rejoin.c',
)
