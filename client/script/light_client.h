// A client with no world, light enough for one process to hold a thousand. It skips the level and the props,
// and knows only what its own snapshots say. From then on the server cannot tell it from a real one.
#pragma once

#include "client/net/connection.h"
#include "shared/session/predict/outbox.h"

typedef struct ng_light_client {
    ng_connection connection;
    ng_inbox inbox;
    ng_outbox outbox;
    ng_command_queue queue;
    ng_time started_at, now;
    uint32_t player;
    bool has_joined;
    ng_player_state confirmed;
    uint32_t slowdown;
    uint64_t commands; // that it has made
    ng_time waited;    // by the oldest command that the last snapshot confirmed; or 0
} ng_light_client;

/// Never NULL: if it cannot even start, its connection is FAILED.
ng_light_client *ng_light_client_create(const ng_connection_desc *desc, const ng_name *name, ng_time now);
void ng_light_client_destroy(ng_light_client *client);

/// Whether a snapshot has come, which is then in `received`. False also if it is still joining.
bool ng_light_client_receive(ng_light_client *client, ng_time now, ng_server_state *received);

/// It must have joined.
void ng_light_client_command(ng_light_client *client, const ng_command *command);
void ng_light_client_send(ng_light_client *client);
