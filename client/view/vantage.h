// Where to put a camera: in the open air, and on the same side of the map's walls as what it is to show.
#pragma once

#include "shared/sim/world/world.h"

typedef struct ng_vantage {
    ng_dvec eye;
    ng_view view;
} ng_vantage;

bool ng_is_in_wall(const ng_world *world, ng_dvec point);

/// Frames the selection, facing as `now` does if there is room. Of a selection that spans several rooms, it
/// shows the room of the lead.
ng_vantage ng_vantage_of_selection(const ng_world *world, const ng_widget *selection, ng_vantage now);

/// Looks at a spot from nearby, on the side from which `seen_from` sees it.
ng_vantage ng_vantage_of_spot(const ng_world *world, ng_dvec spot, ng_dvec seen_from);

/// Looks over the shoulder of a player at `other`; or, if that is inside a wall, from beside the wall.
ng_vantage ng_vantage_behind(const ng_world *world, ng_vantage other);
