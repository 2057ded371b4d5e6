// Pairs brush entities with those of the new map, by the brushes that they have had and by their keys.
#pragma once

#include "server/merge/brushes/history.h"

/// Once the brushes are paired.
void ng_pair_brush_entities(ng_brush_history *history);
