// Runs a recording's commands again, and compares each result with the recorded one.
#pragma once

#include "shared/record/difference.h"

#include <stdio.h>

typedef struct ng_replayed_player {
    ng_name name;
    uint64_t commands;
} ng_replayed_player;

typedef struct ng_replay {
    ng_level *level;
    ng_world *world;   // after the last command that was run
    uint64_t commands; // that were run, the server's own included
    uint64_t elapsed_ms;
    ng_table players; // of ng_replayed_player, by number, in order of arrival
    uint32_t player;  // whose command was the last
    ng_difference difference;
    bool is_cut_short;
} ng_replay;

/// False if the file is damaged, or at the first difference. `path` is for messages. Free the replay
/// either way.
bool ng_replay_read(ng_replay *replay, FILE *file, const char *path, ng_error *error);
bool ng_replay_load(ng_replay *replay, const char *path, ng_error *error);
void ng_replay_free(ng_replay *replay);

/// The one that the difference is in: "prop 1:3", "player ana".
typedef struct ng_entity_name {
    char text[sizeof(ng_name) + 8];
} ng_entity_name;

ng_entity_name ng_replay_differing_entity(const ng_replay *replay);
