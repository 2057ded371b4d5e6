// The row of props to place, along the bottom of the window.
#pragma once

#include "client/ui/ui.h"

/// All zero is a new one.
typedef struct ng_palette {
    int32_t first;       // the kind at its left end
    int32_t last_chosen; // a new choice is scrolled into view
} ng_palette;

/// The box that is typed in and what it finds, above `bottom`.
void ng_palette_draw_search(const ng_ui *ui, double bottom);

/// Returns where its top is.
double ng_palette_draw(ng_palette *palette, const ng_ui *ui, int scroll);
