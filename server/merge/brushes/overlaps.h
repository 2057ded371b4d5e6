// Pairs brushes with solids that are in their place and share their planes, the most alike first.
#pragma once

#include "server/merge/brushes/history.h"

/// For the brushes that were there at the base; or else for those that were made since, which must be much
/// more alike, since both sides may have added one in the same place.
void ng_pair_overlapping(ng_brush_history *history, bool were_at_base);
