client_sources += files(
  'bot_behaviour.c',
  'expect.c',
  'load_test.c',
  'machine.c',
  'neighbours.c',
  'report.c',
  'scenario_runner.c',
  'scripted_mouse.c',
  'scripted_player.c',
)
