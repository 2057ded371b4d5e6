client_sources += files(
  'client.c',
  'connection.c',
  'credentials.c',
  'disk_cache.c',
  'login.c',
  'map_cache.c',
  'pins.c',
  'rejoin_message.c',
  'uplink.c',
)
