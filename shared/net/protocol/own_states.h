// A snapshot gives the player's own state, and the world's hash, as differences from one that the client is
// known to have applied. The server keeps those that it sent lately, and the client those that it applied.
#pragma once

#include "shared/net/protocol/messages.h"

typedef struct ng_own_state {
    bool is_set;
    uint32_t snapshot, world_hash;
    ng_player_state state;
} ng_own_state;

/// All zero is empty.
typedef struct ng_own_states {
    ng_own_state *slots; // NG_BASE_AGES of them, by the snapshot's number
} ng_own_states;

void ng_own_states_free(ng_own_states *states);

/// Keeps the snapshot's own state. Then replaces it by its differences from that of snapshot `*applied`, if
/// that is still kept and they are few. `applied` may be NULL.
void ng_own_states_subtract(ng_own_states *sent, ng_snapshot *snapshot, const uint32_t *applied);

/// Makes the snapshot's own state whole again, and keeps it. False if its base is not kept, or a field comes
/// out of its range. Snapshots must come in the order of their numbers.
bool ng_own_states_add(ng_own_states *applied, ng_snapshot *snapshot);
