// Many players who never pause, to load a server: half of them drag, and half place.
#pragma once

#include "client/script/bot_behaviour.h"

/// Told of each snapshot that one of the crowd takes.
typedef struct ng_crowd_watcher {
    void *context;
    void (*heard)(void *context, size_t index, const ng_snapshot *snapshot);
} ng_crowd_watcher;

typedef struct ng_crowd_desc {
    ng_connection_desc connection; // its address must outlive the crowd
    const ng_level *level;         // the server's; likewise
    size_t players;
    ng_crowd_watcher watcher;
} ng_crowd_desc;

typedef struct ng_extra {
    ng_routine routine;
    int64_t tick, commanded_tick;
    ng_client_stats at_start; // of the tally
} ng_extra;

/// Since ng_crowd_start_tally(). Rates are for one player.
typedef struct ng_crowd_tally {
    double seconds;
    double mean_frames;                                  // in a second: 60, unless this machine is too slow
    double least_commands, mean_commands, most_commands; // confirmed in a second
    double mean_kbits_up, mean_kbits_down, most_kbits_down;
    double mean_wait_ms, longest_wait_ms; // for a command to be confirmed
    size_t dragging, placing;             // now, as the server has confirmed
    uint32_t slowdown;                    // the worst
} ng_crowd_tally;

typedef struct ng_crowd {
    ng_crowd_desc desc;
    NG_ARRAY(ng_extra) extras;
    size_t joined;
    const ng_error *error; // of the first that failed; or NULL
    ng_time now, tally_start;
    ng_time total_wait, longest_wait;
    uint64_t waits, frames;
    uint32_t slowdown;
} ng_crowd;

ng_crowd *ng_crowd_create(const ng_crowd_desc *desc);
void ng_crowd_destroy(ng_crowd *crowd);

/// Lets a few more join, and runs a frame of each whose tick has come.
void ng_crowd_update(ng_crowd *crowd, ng_time now);

void ng_crowd_start_tally(ng_crowd *crowd);
ng_crowd_tally ng_crowd_count(const ng_crowd *crowd);

/// Everyone takes back their edits. Keep updating until the server has confirmed all, then leave.
void ng_crowd_wind_up(ng_crowd *crowd);
bool ng_crowd_is_confirmed(const ng_crowd *crowd);
void ng_crowd_leave(ng_crowd *crowd);
bool ng_crowd_has_left(const ng_crowd *crowd);
