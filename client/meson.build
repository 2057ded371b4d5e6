client_dep = declare_dependency(
  link_with: static_library('ng-client',
    'predict/camera.c', 'predict/client.c', 'predict/connection.c', 'predict/inbox.c', 'predict/notices.c',
    'predict/predictor.c', 'predict/scene.c', 'predict/track.c',
    'script/expect.c', 'script/hand.c', 'script/puppet.c', 'script/report.c', 'script/troupe.c',
    c_args: strict, dependencies: shared_dep),
  dependencies: shared_dep,
)
