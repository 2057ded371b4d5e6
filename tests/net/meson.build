test_sources += files(
  'contest_test.c',
  'endurance_test.c',
  'faults_test.c',
  'history_rejoin_test.c',
  'in_memory_test.c',
  'join_test.c',
  'prediction_test.c',
  'random_test.c',
  'reconnect_test.c',
  'secure_channel_test.c',
  'socket_test.c',
  'wire_test.c',
)
