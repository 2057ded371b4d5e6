// Inside an ng_lab.
#pragma once

#include "shared/library/client/client_state.h"
#include "shared/net/channel/link.h"

typedef struct ng_lab_player {
    ng_lab *lab;
    uint32_t index; // is its address
    ng_session_client *client;
    ng_link link;
    uint64_t corrections;
    bool has_joined;
} ng_lab_player;

struct ng_lab {
    ng_session_server *server;
    NG_ARRAY(ng_lab_player *) players;
    uint64_t seed;
    int64_t frame;
    bool is_running;
    const char *cause, *sync_failure;
};

/// What every call that runs the lab starts with.
ng_result ng_lab_enter(const ng_lab *lab, ng_session_error *error);
void ng_lab_run_frames(ng_lab *lab, int64_t count);

/// NULL if the client is not the lab's.
ng_lab_player *ng_lab_player_of(const ng_lab *lab, const ng_session_client *client);
