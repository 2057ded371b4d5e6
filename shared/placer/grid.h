// Inside the placer: snapping and rounding that never put the shape into a solid.
#pragma once

#include "shared/placer/landing.h"

/// Moves a good landing to the nearest corner of its grid cell at which the shape rests just as well, on the
/// same ground. With no such corner it stays where it is.
ng_placement ng_snap_landing(const ng_probe *probe, const ng_landing *landing);

/// Moves a good placement to the nearest free position in whole map units. With none near, the verdict is
/// NG_NO_ROOM.
ng_placement ng_round_placement(const ng_probe *probe, ng_placement placement);
