// Checks, from what a load test's bots receive, that every snapshot has the players nearest to each.
#pragma once

#include "client/script/load_test.h"

typedef struct ng_neighbourhood {
    uint32_t snapshots;
    size_t count;
    uint32_t players[NG_FULL_RATE_OTHERS];
    uint32_t player_updates[NG_FULL_RATE_OTHERS];
} ng_neighbourhood;

/// One for each bot. All zero is a new one, which counts nothing.
typedef NG_ARRAY(ng_neighbourhood) ng_neighbours;

/// Finds who is nearest whom. Everyone should have found a spot by now, and stay there.
void ng_neighbours_start(ng_neighbours *neighbours, const ng_load_test *load_test);
void ng_neighbours_free(ng_neighbours *neighbours);

/// For the load test's watcher.
void ng_neighbours_hear(void *context, size_t index, const ng_snapshot *snapshot);

/// The share of a player's snapshots that had one of its nearest, for the pair where that is least.
double ng_neighbours_least_share(const ng_neighbours *neighbours);
