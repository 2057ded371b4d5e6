replay_sources += files(
  'commands.c',
  'reliable_messages.c',
)

shared_sources += files(
  'large_arguments.c',
  'messages.c',
  'reload_message.c',
)
