// A plot as SVG: a panel for each thing that changed, for each player.
#pragma once

#include "tools/lagsim/plot.h"

/// The caller frees the result's items.
ng_buffer ng_svg_draw(const ng_plot *plot, const ng_simulation *simulation);
