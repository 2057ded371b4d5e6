benchmark('tick',
  executable('bench-tick', 'bare.c', 'host_core.c', 'main.c', 'meters.c', 'trial.c', c_args: strict,
    link_args: '-Wl,--wrap=ng_place_request_run,--wrap=malloc,--wrap=calloc,--wrap=realloc',
    dependencies: [bench_dep, client_dep, server_dep]), timeout: 900)
