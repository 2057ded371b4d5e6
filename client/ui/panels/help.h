// The table of bindings, put into words.
#pragma once

#include "client/ui/gui/ui.h"

/// The bindings for what the user is doing, in the lower left corner of `room`. Returns where they are.
ng_rect ng_help_draw_hints(const ng_ui *ui, ng_rect room);

/// All the bindings, over the whole window. A small window has pages, and `page` wraps.
void ng_help_draw_overlay(const ng_ui *ui, int page);
