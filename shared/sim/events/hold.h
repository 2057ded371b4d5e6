// Where a drag takes what is held. It is one transform, however many props there are.
#pragma once

#include "shared/sim/events/handles.h"
#include "shared/sim/world/world.h"

/// Otherwise a hold is on the selection.
static inline bool ng_holds_one_prop(const ng_player *player)
{
    const ng_grab_type type = ng_part_grab_type(player->part);
    return ng_id_is_set(player->control) && (type == NG_GRAB_WHOLE || type == NG_GRAB_TEXTURE);
}

/// What the player holds, or would by grabbing the selection, descendants included. It may point into
/// `player`. A drag of a key or of a bone holds no prop.
ng_ids ng_hold_targets(const ng_world *world, const ng_player *player);

/// The same, but none unless the player is holding them.
ng_ids ng_held_by(const ng_world *world, const ng_player *player);

/// The prop as the holder's drag leaves it. A brush only follows a move here: see brush_drag.h.
ng_prop ng_hold_apply(const ng_level *level, const ng_player *holder, ng_prop prop);

/// Whether the drag leaves every target inside the world.
bool ng_hold_fits(const ng_world *world, const ng_player *holder);

/// Where the held handle is now.
ng_point ng_hold_pivot(const ng_player *holder);

/// The parent of a held prop, if the same player holds that. The prop then follows it, and not the drag.
const ng_prop *ng_held_parent(const ng_world *world, const ng_prop *held);

/// The prop as committed, with its holder's drag applied.
ng_prop ng_world_live(const ng_world *world, const ng_prop *prop);

/// Visits the props that the world's tree leaves out, as they are committed.
void ng_world_visit_held(const ng_world *world, ng_prop_visitor *visit, void *context);
