// Inside the client: what its parts share.
#pragma once

#include "client/net/client.h"
#include "client/view/notices.h"
#include "shared/session/predict/predictor.h"

struct ng_client {
    ng_hello hello;
    ng_connection connection;
    ng_inbox inbox;
    ng_map_cache map_cache;
    ng_client_watcher watcher;
    ng_joined_level arrival; // of this session, until it has joined...
    ng_joined_level home;    // ...and of the session that the predictor's world comes from
    bool has_joined;
    uint32_t rejoins;
    ng_sentence last_rejoin;
    ng_predictor predictor;
    ng_scene scene;
    ng_time started_at, now, sent_at;

    ng_controls controls, commanded; // the newest, and those of the last command
    int64_t commanded_tick;
    bool ghost_is_stale, preview_is_stale, has_urgent_command;
    bool may_have_lost_edits;
    uint32_t last_made;
    NG_ARRAY(int64_t) unseen_ticks; // of the commands that no frame has shown yet, oldest first
    uint64_t commands, shown_mispredictions;
    int64_t response_ticks;
};

/// Takes what has arrived into the inbox.
void ng_client_read_wire(ng_client *client, ng_time now);

/// A hello or an upload.
void ng_client_send_if_due(ng_client *client);
