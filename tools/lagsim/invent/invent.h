// Makes up rooms, players, actions and faults from a seed, as a map and a scenario that can be saved.
#pragma once

#include "tools/lagsim/invent/inventor.h"

/// A few lines that place, select, drag, edit or change a setting, within 100 units of the site.
void ng_invent_gesture(ng_inventor *inventor);

typedef struct ng_invention {
    ng_buffer map, scenario;
    NG_ARRAY(ng_invented_file) pastes; // which must be beside the scenario
} ng_invention;

/// The scenario names `map_path`. If `makes_map`, the map is made up too, with a room apart for each
/// player whom nobody is to contest; if not, everyone works round the player start.
ng_invention ng_invent(uint64_t seed, const char *map_path, bool makes_map, ng_kind_names own_kinds,
                       ng_posable figure);
void ng_invention_free(ng_invention *invention);
