// Choosing many props at once: those in a box on the screen, or all.
#pragma once

#include "shared/sim/world/world.h"

/// Nearest first, and no more than there is room for.
typedef struct ng_found_props {
    size_t count;
    bool is_cut_short;
    ng_id ids[NG_MAX_SELECTION];
} ng_found_props;

static inline void ng_found_props_add(ng_found_props *found, ng_id id)
{
    if (found->count < NG_MAX_SELECTION)
        found->ids[found->count++] = id;
    else
        found->is_cut_short = true;
}

/// Whether the box has grown past what a shaky click would make.
bool ng_marquee_is_drawn(const ng_status *status);

/// The props whose middles are in the player's box, but for those behind the map's walls. With the brush
/// tool it finds brushes instead.
void ng_find_in_marquee(const ng_world *world, const ng_player *player, ng_found_props *found);

void ng_find_all(const ng_world *world, const ng_player *player, ng_found_props *found);
/// Only this finds brush entities and worldspawn.
void ng_find_by_class(const ng_world *world, const ng_player *player, ng_text class_name,
                      ng_found_props *found);

/// The box on a screen at depth 1, along the axes of the view. Its x is 0.
ng_bounds ng_marquee_box(const ng_status *status);
