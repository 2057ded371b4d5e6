// What each player has selected, which is the targets of that player's widget.
#pragma once

#include "shared/sim/world/world.h"

typedef enum ng_choice {
    NG_CHOICE_REPLACE,
    NG_CHOICE_ADD,
    NG_CHOICE_REMOVE,
    NG_CHOICE_COUNT,
} ng_choice;

/// In order of id. It lasts until the selection, or a prop in it, next changes.
ng_ids ng_selection_of(const ng_world *world, uint32_t player);

/// The same with its members, which are what a drag takes along: the brushes of its entities, and its
/// descendants. There may be any number.
ng_ids ng_selection_with_members(const ng_world *world, uint32_t player);

/// Why one edit cannot take all of those, if it cannot.
ng_refusal ng_selection_check_size(const ng_world *world, uint32_t player);

bool ng_is_selected(const ng_world *world, uint32_t player, ng_id id);

/// The first id becomes the lead. False, with nothing changed, for a missing prop or too many.
bool ng_selection_change(ng_world *world, uint32_t player, ng_choice choice, ng_ids ids);

/// False if the player has no selection.
bool ng_selection_set_pivot(ng_world *world, uint32_t player, ng_point pivot);

/// Updates every widget that has one of these props, which have changed or gone. A group's pivot
/// moves with it, and stays where it is when the group turns or scales.
void ng_selection_follow(ng_world *world, const ng_undo_step *changed);

typedef struct ng_nearby {
    ng_id id;
    double distance;
} ng_nearby;

/// For qsort(): the nearest first, and then the lowest id.
int ng_nearby_compare(const void *a, const void *b);
