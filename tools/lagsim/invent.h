// Makes up rooms, players, actions and faults from a seed, as a map and a scenario that can be saved.
#pragma once

#include "shared/base/buffer.h"
#include "shared/base/hash.h"

/// Borrows them.
typedef NG_ARRAY(const char *) ng_kind_names;

/// Writes a script, and counts its ticks.
typedef struct ng_inventor {
    ng_random random;
    ng_buffer text;
    int32_t site[3]; // the middle of the floor that is being worked on
    int64_t ticks;
    bool has_outputs;        // the map is a VMF
    ng_kind_names own_kinds; // a host's, which are placed as often as the built-in ones
} ng_inventor;

/// A few lines that place, select, drag, edit or change a setting, within 100 units of the site.
void ng_invent_gesture(ng_inventor *inventor);

/// The caller frees both texts' items.
typedef struct ng_invention {
    ng_buffer map, scenario;
} ng_invention;

/// The scenario names `map_path`. If `makes_map`, the map is made up too, with a room apart for each
/// player whom nobody is to contest; if not, everyone works round the player start.
ng_invention ng_invent(uint64_t seed, const char *map_path, bool makes_map, ng_kind_names own_kinds);
