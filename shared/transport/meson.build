shared_sources += files(
  'address.c',
  'cpace.c',
  'endpoint.c',
  'key_files.c',
  'keys.c',
  'link_flags.c',
  'login_messages.c',
  'password.c',
  'relay.c',
  'secure_channel.c',
  'socket.c',
  'wildcard.c',
)
