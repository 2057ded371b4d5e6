// A drag of a key's widget. It holds that key on the selection, and not the entities, so others may move them
// or change their other keys meanwhile. Until the release, the new values exist only as a function of the
// drag.
#pragma once

#include "shared/sim/keys/key_widget.h"
#include "shared/sim/world/world.h"

/// As the prop is committed. It has none if it is NULL.
void ng_prop_widgets(const ng_world *world, const ng_prop *prop, ng_key_widgets *widgets);

/// Another player who is dragging the key of `part` on one of these props; or 0.
uint32_t ng_key_holder(const ng_world *world, uint32_t player, ng_ids props, uint32_t part);

/// A key of one entity, as a drag leaves it.
typedef struct ng_dragged_key {
    ng_name key;
    ng_key_value value;
    bool is_changed;
} ng_dragged_key;

/// False if the prop has no widget for what the holder drags.
bool ng_key_drag_apply(const ng_world *world, const ng_player *holder, const ng_prop *prop,
                       ng_dragged_key *key);

/// The prop's widgets with the holder's drag applied, if that is a drag of a key.
void ng_key_drag_widgets(const ng_world *world, const ng_player *holder, const ng_prop *prop,
                         ng_key_widgets *widgets);

static inline ng_map_key ng_dragged_key_view(const ng_dragged_key *key)
{
    return (ng_map_key){ng_text_of(key->key.text), ng_text_of(key->value.text)};
}
