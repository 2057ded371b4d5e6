// Many players who never pause, to load a server: half of them drag, and half place.
#pragma once

#include "client/net/client.h"
#include "client/script/bot_behaviour.h"

/// Told of each snapshot that a bot receives.
typedef struct ng_load_test_watcher {
    void *context;
    void (*heard)(void *context, size_t index, const ng_snapshot *snapshot);
} ng_load_test_watcher;

typedef struct ng_load_test_desc {
    ng_connection_desc connection; // its address must outlive the load test
    const ng_level *level;         // the server's; likewise
    size_t players;
    ng_load_test_watcher watcher;
} ng_load_test_desc;

typedef struct ng_bot {
    ng_bot_behaviour behaviour;
    int64_t tick, commanded_tick;
    uint64_t confirmed_at_start, up_at_start, down_at_start; // commands and bytes, when the tally began
} ng_bot;

/// Since ng_load_test_start_tally(). Rates are for one player.
typedef struct ng_load_test_tally {
    double seconds;
    double mean_frames;                                  // in a second: 60, unless this machine is too slow
    double least_commands, mean_commands, most_commands; // confirmed in a second
    double mean_kbits_up, mean_kbits_down, most_kbits_down;
    double mean_wait_ms, longest_wait_ms; // for a command to be confirmed
    size_t dragging, placing;             // now, as the server has confirmed
    uint32_t slowdown;                    // the worst
} ng_load_test_tally;

typedef struct ng_load_test {
    ng_load_test_desc desc;
    NG_ARRAY(ng_bot) bots;
    size_t joined;
    const ng_error *error; // of the first that failed; or NULL
    ng_time now, tally_start;
    ng_time total_wait, longest_wait;
    uint64_t waits, frames;
    uint32_t slowdown;
} ng_load_test;

ng_load_test *ng_load_test_create(const ng_load_test_desc *desc);
void ng_load_test_destroy(ng_load_test *load_test);

/// Lets a few more bots join, and runs a frame of each that is due.
void ng_load_test_update(ng_load_test *load_test, ng_time now);

void ng_load_test_start_tally(ng_load_test *load_test);
ng_load_test_tally ng_load_test_count(const ng_load_test *load_test);

/// Every bot undoes its edits. Keep updating until the server has confirmed all, then leave.
void ng_load_test_finish(ng_load_test *load_test);
bool ng_load_test_is_confirmed(const ng_load_test *load_test);
void ng_load_test_leave(ng_load_test *load_test);
bool ng_load_test_has_left(const ng_load_test *load_test);
