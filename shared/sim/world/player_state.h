// Everything about a player that changes without an event. Snapshots carry it, and a
// prediction is right if it gives the same.
#pragma once

#include "shared/sim/world/world.h"

#include <string.h>

typedef struct ng_player_state {
    ng_status status;
    ng_hold hold; // it names its grab, so that a late one is ignored
} ng_player_state;

/// One 32-bit member of ng_player_state. A counter has no range: `least` equals `most`.
typedef struct ng_field {
    const char *name;
    size_t offset;
    int32_t least, most;
    bool is_public; // other players are sent it too
} ng_field;

/// Ends with a zeroed field.
extern const ng_field *const ng_player_state_fields;

static inline int32_t ng_player_state_get(const ng_player_state *player_state, const ng_field *field)
{
    int32_t value = 0;
    memcpy(&value, (const char *)player_state + field->offset, sizeof(value));
    return value;
}

static inline void ng_player_state_set(ng_player_state *player_state, const ng_field *field, int32_t value)
{
    memcpy((char *)player_state + field->offset, &value, sizeof(value));
}

/// The name of the first field that differs, or NULL.
const char *ng_player_state_difference(const ng_player_state *a, const ng_player_state *b);

/// The player must exist.
ng_player_state ng_world_player_state(const ng_world *world, uint32_t number);

/// False, with nothing changed, if there is no such player or its tool names no kind.
bool ng_world_put_player_state(ng_world *world, uint32_t number, const ng_player_state *player_state);
