// Pairs brushes with the new map's solids, one to one.
#pragma once

#include "server/merge/brushes/history.h"

/// Those that have the planes and the textures that a brush has had.
void ng_pair_equal_brushes(ng_brush_history *history);

/// Then those that a map editor has changed.
void ng_pair_changed_brushes(ng_brush_history *history);
