// A client with no world, which is light enough for one process to hold a thousand. It skips the level and
// the props, and knows only what its own snapshots say. From then on the server cannot tell it from another.
//
// Create, query and end it as any client; but in place of receiving, steering and presenting, use these.
#pragma once

#include "client/net/client.h"
#include "shared/session/predict/inbox.h"

typedef struct ng_light_client {
    uint32_t player;
    ng_player_state confirmed;
    uint32_t last_made; // the number of its newest command
    uint32_t slowdown;
    ng_time waited; // of the oldest command that the last ng_light_client_receive() saw confirmed; or 0
} ng_light_client;

/// Whether a snapshot has come, which is then in `received`. False also if it is still joining.
bool ng_light_client_receive(ng_client *client, ng_time now, ng_server_state *received,
                             ng_light_client *view);

/// It must have had a snapshot.
void ng_light_client_command(ng_client *client, const ng_command *command, ng_light_client *view);
void ng_light_client_send(ng_client *client);
