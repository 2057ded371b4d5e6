replay_sources += files(
  'commands.c',
  'reliable_messages.c',
)

shared_sources += files(
  'large_arguments.c',
  'messages.c',
  'own_states.c',
  'reload_message.c',
)
