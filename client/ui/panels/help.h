// The table of bindings, put into words.
#pragma once

#include "client/ui/gui/ui.h"

/// The bindings for what the user is doing, in the left corner above `bottom`. Returns where they are.
ng_rect ng_help_draw_hints(const ng_ui *ui, double bottom);

/// The binding of the button under the mouse.
void ng_help_draw_tooltip(const ng_ui *ui);

/// All the bindings, over the whole window. A small window has pages, and `page` wraps.
void ng_help_draw_overlay(const ng_ui *ui, int page);
