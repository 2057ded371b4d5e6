benchmark('edit',
  executable('bench-edit', 'main.c', 'brush_mouse.c', 'drag_bytes.c', 'heavy_drags.c', predicted_player,
    c_args: strict, dependencies: [bench_dep, simulation_dep], export_dynamic: true), timeout: 300)
