server_sources += files(
  'admission.c',
  'guesses.c',
  'overload.c',
  'token.c',
)
