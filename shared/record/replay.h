// Runs a recording's commands again, and compares each result with the recorded one. One that was made
// under other rules is played by its recorded results, and its commands are run only until they differ.
#pragma once

#include "shared/record/difference.h"

#include <stdio.h>

typedef struct ng_replayed_line {
    ng_name from;
    char *text;
} ng_replayed_line;

/// Of the replay's chat.
typedef struct ng_line_range {
    size_t first, end;
} ng_line_range;

typedef struct ng_replayed_player {
    ng_name name;
    uint64_t commands;
    NG_ARRAY(ng_line_range) visits; // what was said during each; the end of one that goes on is SIZE_MAX
} ng_replayed_player;

/// The first command whose result is not the recorded one.
typedef struct ng_divergence {
    ng_difference difference;         // its `field` is NULL if there is no such command
    uint64_t command;                 // counting from 1
    char entity[sizeof(ng_name) + 8]; // "prop 1:3", "player ana"
    ng_error description;
} ng_divergence;

typedef struct ng_replay {
    ng_level *level;
    ng_world *world;   // after the last command that was run
    uint64_t commands; // that were run, the server's own included
    uint64_t elapsed_ms;
    ng_table players; // of ng_replayed_player, by number, in order of arrival
    NG_ARRAY(ng_replayed_line) chat;
    ng_divergence divergence;
    uint32_t rules; // the version that it was made under
    bool is_cut_short;
} ng_replay;

/// False if the file is damaged, or differs though it has today's rules. `path` is for messages. Free the
/// replay either way.
bool ng_replay_read(ng_replay *replay, FILE *file, const char *path, ng_error *error);
bool ng_replay_load(ng_replay *replay, const char *path, ng_error *error);
void ng_replay_free(ng_replay *replay);
