// The kinds of prop that stand for a game's point entities.
#pragma once

#include "shared/base/table.h"
#include "shared/sim/world/level.h"

/// What a class looks like. Without a size or a colour it gets a usual one.
typedef struct ng_class_look {
    bool has_size, has_colour;
    ng_bounds size;
    uint32_t colour;
} ng_class_look;

/// A level's entity kinds, by name.
typedef struct ng_classes {
    ng_level *level;
    ng_table kinds;
} ng_classes;

ng_classes ng_classes_make(ng_level *level);
void ng_classes_free(ng_classes *classes);

/// Adds the kind if there is none. NG_NO_KIND if the catalogue is full, or the name cannot be a kind's.
int32_t ng_classes_get(ng_classes *classes, ng_text name, ng_class_look look);
