// Loads an undo history into a world, a step at a time: from the world file when a server starts, and from
// the server when its player joins.
#pragma once

#include "shared/sim/events/history.h"

/// A change, with who last edited its prop.
typedef struct ng_history_change {
    ng_change change;
    uint32_t editors[2];     // of the prop's last-editors record
    ng_blob_id part_editors; // and so is this
} ng_history_change;

typedef NG_ARRAY(ng_history_change) ng_history_changes;

/// A part with no changes comes first. It removes the player's steps, and sets the numbers of those to come.
/// Each of the rest is one step.
typedef struct ng_history_part {
    uint32_t player;
    ng_step_numbers numbers; // in the first
    uint32_t step;           // in the rest
    const ng_history_change *changes;
    size_t count;
    const ng_blobs *blobs; // has all that the changes refer to; NULL if the world has
} ng_history_part;

/// Whether the part is well formed, and fits what the world has of that history and the limits on it.
bool ng_history_part_fits(const ng_world *world, const ng_history_part *part);

/// The part must fit.
void ng_history_part_apply(ng_world *world, const ng_history_part *part);

/// The part for a step, whose changes are kept in `buffer`. It has none if there is no such step.
ng_history_part ng_history_part_of_step(const ng_world *world, uint32_t player, uint32_t number,
                                        ng_history_changes *buffer);
