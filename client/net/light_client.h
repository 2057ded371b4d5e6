// A client with no world, which is light enough for one process to hold a thousand. It skips the level and
// the props, and knows only what its own snapshots say. From then on the server cannot tell it from another.
//
// Create, query and end it as any client; but in place of receiving, steering and presenting, use these.
#pragma once

#include "client/net/client.h"
#include "client/net/inbox.h"

typedef struct ng_blind_view {
    uint32_t player;
    ng_presence confirmed;
    uint32_t last_made; // the number of its newest command
    uint32_t slowdown;
    ng_time waited; // of the oldest command that the last ng_blind_receive() saw confirmed; or 0
} ng_blind_view;

/// Whether a snapshot has come, which is then in `news`. False also if it is still joining.
bool ng_blind_receive(ng_client *client, ng_time now, ng_news *news, ng_blind_view *view);

/// It must have had a snapshot.
void ng_blind_command(ng_client *client, const ng_command *command, ng_blind_view *view);
void ng_blind_send(ng_client *client);
