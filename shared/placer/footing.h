// Inside the placer: the ground that a monster of the Quake games needs. One with a corner over a drop counts
// as stuck, and never walks.
#pragma once

#include "shared/placer/probe.h"

#define NG_FOOTING_MAX_EXITS 4

/// True too if the rules ask for none.
bool ng_has_footing(const ng_probe *probe, ng_dvec position);

/// The level ways to where the shape would have it, as planes to be in front of. If there is none, one that
/// has fallen there may step off whatever it is on. Returns how many.
size_t ng_footing_exits(const ng_probe *probe, ng_dvec position, ng_plane exits[NG_FOOTING_MAX_EXITS]);
