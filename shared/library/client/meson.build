core_sources += files(
  'client_input.c',
  'client_news.c',
  'client_shapes.c',
  'client_view.c',
  'session_client.c',
)
