test_sources += files(
  'access_test.c',
  'chat_test.c',
  'checkpoint_requests_test.c',
  'ctl_failure_test.c',
  'ctl_test.c',
  'large_arguments_test.c',
  'load_test.c',
  'password_load_test.c',
  'password_test.c',
  'server_test.c',
  'stopping_test.c',
)
