// Which widgets an entity's keys have: by its class's definition, and by what is known of each game's lights,
// doors and platforms.
#pragma once

#include "shared/sim/keys/key_widget.h"
#include "shared/sim/world/world.h"

/// The `list_widgets` of the kinds that have keys.
void ng_entity_widgets(const ng_world *world, const ng_prop *prop, const ng_map_key *changed,
                       ng_key_widgets *widgets);
