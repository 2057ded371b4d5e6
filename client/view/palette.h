// Where the tool buttons are, for the HUD that draws them and the input that clicks them.
// Slot 0 is the select tool, and slot N places kind N - 1.
#pragma once

#include "client/view/rect.h"

#define NG_NO_SLOT (-1)

typedef struct ng_palette {
    ng_rect bounds;
    int slots;
} ng_palette;

ng_palette ng_palette_lay_out(const ng_level *level, double width, double height);
ng_rect ng_palette_button(const ng_palette *palette, int slot);
int ng_palette_slot_at(const ng_palette *palette, ng_screen_point point);

int ng_palette_slot_of(ng_tool tool);
ng_tool ng_palette_choose(ng_tool tool, int slot);
