shared_sources += files(
  'cpace.c',
  'endpoint.c',
  'key_files.c',
  'keys.c',
  'link.c',
  'link_flags.c',
  'password.c',
  'secure_channel.c',
  'socket.c',
  'wildcard.c',
)
