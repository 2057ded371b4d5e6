// The table of bindings, put into words.
#pragma once

#include "client/ui/ui.h"

/// The few that matter just now, in the left corner above `bottom`. Returns where they are.
ng_rect ng_help_draw_hints(const ng_ui *ui, double bottom);

/// For the button under the mouse.
void ng_help_draw_tooltip(const ng_ui *ui);

/// All of them, over everything. In a small window, `page` counts on and wraps round.
void ng_help_draw_overlay(const ng_ui *ui, int page);
