core_sources += files(
  'commands.c',
  'large_arguments.c',
  'messages.c',
  'own_states.c',
  'reliable_messages.c',
  'reload_message.c',
)
