// The row of props to place, along the bottom of the window.
#pragma once

#include "client/ui/gui/ui.h"

/// All zero is a new one.
typedef struct ng_palette {
    int32_t first;       // the kind at its left end
    int32_t last_chosen; // a new choice is scrolled into view
} ng_palette;

/// Scrolls by the frame's input, and to a newly chosen kind.
void ng_palette_update(ng_palette *palette, const ng_frame *frame);

/// Returns where its top is.
double ng_palette_draw(const ng_ui *ui, const ng_palette *palette);
