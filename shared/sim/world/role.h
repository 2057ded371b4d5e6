// What a class of point entity is to the game, and so to the ghost and to Drop.
#pragma once

#include "shared/geometry/shapes.h"

/// In units, at its sides and overhead. Quake removes an item that touches a wall.
#define NG_ENTITY_CLEARANCE 2.0

/// Of the box that is drawn for a class with no declared size.
#define NG_USUAL_HALF_SIZE 8.0

typedef enum ng_body_role {
    NG_BODY_MARKER, // has no body, as a light or a path corner
    NG_BODY_MODEL,  // scenery
    NG_BODY_ITEM,   // or anything else with a body that stays put
    NG_BODY_MONSTER,
    NG_BODY_PLAYER, // where one starts or arrives
} ng_body_role;

/// The room that an entity needs, which may be more than the box that is drawn for it.
typedef struct ng_entity_body {
    ng_body_role role;
    ng_bounds box;    // from its origin; the underside is what stands on the floor
    bool is_unturned; // its boxes keep to the world's axes, whichever way it faces
    double hover;     // how far above the floor a new one goes
} ng_entity_body;

static inline ng_bounds ng_box_with_clearance(ng_bounds box, double clearance)
{
    ng_bounds grown = ng_bounds_grown(box, clearance);
    grown.low.z = box.low.z;
    return grown;
}
