// The toolbar's rows for brushes: the tools, the commands, and a line that says what the mouse will do.
#pragma once

#include "client/ui/panels/button_rows.h"

void ng_brush_bar_draw(ng_button_rows *rows);

/// On a row of its own, after the options of the tool.
void ng_brush_bar_draw_status(ng_button_rows *rows);
