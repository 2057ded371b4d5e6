// The real editor, joined to a server in this process, on a clock that moves only when it is told to.
#pragma once

#include "client/editor.h"
#include "server/server.h"
#include "tools/bench/frame/bench_view.h"

typedef NG_ARRAY(ng_prop) ng_initial_props;

typedef struct ng_bench_editor {
    ng_asset_worker *assets; // for the caller to set before opening, and to stop; may be NULL
    ng_server *server;
    ng_address_text address;
    ng_client *client;
    ng_editor *editor;
    ng_time now;
} ng_bench_editor;

/// The world has the level's own props, and then `added`. Close it even if this fails.
bool ng_bench_editor_open(ng_bench_editor *bench_editor, const ng_level *level, const ng_initial_props *added,
                          ng_window_desc window, ng_error *error);
void ng_bench_editor_close(ng_bench_editor *bench_editor);

/// By one tick, with no drawing.
void ng_bench_editor_advance(ng_bench_editor *bench_editor);

void ng_bench_editor_go(ng_bench_editor *bench_editor, ng_bench_view bench_view);

/// Returns once the picture is finished.
void ng_bench_editor_draw(const ng_bench_editor *bench_editor);

/// The best of several runs, in milliseconds.
double ng_bench_editor_best_ms(void (*work)(const ng_bench_editor *), const ng_bench_editor *bench_editor,
                               double (*clock)(void));

/// The last picture, four bytes to a pixel, for the caller to free.
ng_bytes ng_bench_editor_screenshot(const ng_bench_editor *bench_editor);
