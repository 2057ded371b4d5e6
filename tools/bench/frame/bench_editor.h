// The real editor, joined to a server in this process, on a clock that moves only when it is told to.
#pragma once

#include "client/editor.h"
#include "server/server.h"
#include "tools/bench/frame/bench_view.h"

typedef NG_ARRAY(ng_fixture) ng_fixtures;

typedef struct ng_sitting {
    ng_server *server;
    ng_address_text address;
    ng_client *client;
    ng_editor *editor;
    ng_time now;
} ng_sitting;

/// The world has the level's own props, and then `added`. Close it even if this fails.
bool ng_sitting_open(ng_sitting *sitting, const ng_level *level, const ng_fixtures *added,
                     ng_window_desc window, ng_error *error);
void ng_sitting_close(ng_sitting *sitting);

void ng_sitting_go(ng_sitting *sitting, ng_vantage vantage);

/// Returns once the picture is finished.
void ng_sitting_draw(const ng_sitting *sitting);

/// The last picture, four bytes to a pixel, for the caller to free.
ng_bytes ng_sitting_picture(const ng_sitting *sitting);
