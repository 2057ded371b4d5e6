client_sources += files(
  'bot_behaviour.c',
  'expect.c',
  'light_client.c',
  'load_test.c',
  'machine.c',
  'neighbours.c',
  'report.c',
  'scenario_runner.c',
  'scripted_brushes.c',
  'scripted_mouse.c',
  'scripted_player.c',
)
