// Inside the placer: the ground that a monster of the Quake games needs. One with a corner over a drop counts
// as stuck, and never walks.
#pragma once

#include "shared/placer/probe.h"

#define NG_FOOTING_MAX_EXITS 4

/// Whether there is ground under each corner. Always true if the rules have no `footing_inset`.
bool ng_has_footing(const ng_probe *probe, ng_dvec position);

/// Horizontal moves that would give the shape its footing, as planes to be in front of. If there are none and
/// the shape has fallen there, they are moves off whatever it stands on. Returns how many.
size_t ng_footing_exits(const ng_probe *probe, ng_dvec position, ng_plane exits[NG_FOOTING_MAX_EXITS]);
