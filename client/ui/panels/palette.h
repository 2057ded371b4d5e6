// The row of things to place, along the bottom of the window, with a tab for each category.
#pragma once

#include "client/editor/categories.h"
#include "client/ui/gui/ui.h"

/// All zero is a new one.
typedef struct ng_palette {
    ng_categories categories;
    size_t category;
    int32_t first;       // the place in the category that is at its left end
    int32_t last_chosen; // a new choice is scrolled into view
} ng_palette;

/// Leaves a new one, as for another level.
void ng_palette_free(ng_palette *palette);

/// Does nothing after the first time.
void ng_palette_read_level(ng_palette *palette, const ng_level *level);

/// Scrolls by the frame's input, and to a newly chosen kind.
void ng_palette_update(ng_palette *palette, const ng_frame *frame);

/// Returns where its top is.
double ng_palette_draw(const ng_ui *ui, const ng_palette *palette);
