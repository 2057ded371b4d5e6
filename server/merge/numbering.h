// Whether a VMF's ids or Doom 3's names still stand for the same entities in the new map.
#pragma once

#include "server/merge/entries.h"

/// Whether the program that saved the new map has given some entities the numbers that others had.
bool ng_is_renumbered(const ng_merge_maps *maps);
