// Everything about a player that changes without an event. Snapshots carry it, and predictions are
// judged by it.
#pragma once

#include "shared/sim/world/world.h"

#include <string.h>

typedef struct ng_presence {
    ng_status status;
    ng_hold hold; // it names its grab, so that a late one is ignored
} ng_presence;

/// One 32-bit member of ng_presence. A counter has no range: `least` equals `most`.
typedef struct ng_field {
    const char *name;
    size_t offset;
    int32_t least, most;
    bool is_public; // other players are sent it too
} ng_field;

/// Ends with a zeroed field.
extern const ng_field ng_presence_fields[];

static inline int32_t ng_presence_get(const ng_presence *presence, const ng_field *field)
{
    int32_t value = 0;
    memcpy(&value, (const char *)presence + field->offset, sizeof(value));
    return value;
}

static inline void ng_presence_set(ng_presence *presence, const ng_field *field, int32_t value)
{
    memcpy((char *)presence + field->offset, &value, sizeof(value));
}

/// The name of the first field that differs, or NULL.
const char *ng_presence_difference(const ng_presence *a, const ng_presence *b);

/// The player must exist.
ng_presence ng_world_presence(const ng_world *world, uint32_t number);

/// False, with nothing changed, if there is no such player or its tool names no kind.
bool ng_world_put_presence(ng_world *world, uint32_t number, const ng_presence *presence);
