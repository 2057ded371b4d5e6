// A brush that has been cut or carved here is several. If the new map wins a conflict over it, its other
// pieces must go too, or they would lie inside the map's brush.
#pragma once

#include "server/merge/brushes/history.h"

typedef NG_ARRAY(ng_brush_state) ng_brush_states;

/// Marks as removed each brush that was made after the base from the same source as one of these, and lies
/// inside it.
void ng_remove_pieces(ng_brush_history *history, const ng_brush_states *wholes);
