if has_editor
  # The wrap lets it switch culling off, which the editor has no need of.
  benchmark('frame',
    executable('bench-frame', 'main.c', 'bench_editor.c', 'hooks.c', 'bench_view.c', 'real_map.c', 'edit_frames.c', c_args: strict,
      link_args: '-Wl,--wrap=ng_occlusion_shows', dependencies: [bench_dep, editor_dep, server_dep]),
    env: {'SDL_VIDEODRIVER': 'offscreen'}, timeout: 900)
endif
