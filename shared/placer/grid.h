// Inside the placer: snapping that never lodges.
#pragma once

#include "shared/placer/landing.h"

/// Moves a good placement to the nearest corner of its grid cell at which the shape rests just as
/// well, on the same surface. With no such corner it stays where it is.
ng_placement ng_snap_placement(const ng_probe *probe, ng_placement placement);
