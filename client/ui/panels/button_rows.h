// Lays groups of buttons out in rows, as the toolbar has them.
#pragma once

#include "client/ui/gui/ui.h"

typedef struct ng_button_rows {
    const ng_ui *ui;
    double right, bottom;
    ng_screen_point next;
} ng_button_rows;

/// They start in the top left corner.
ng_button_rows ng_button_rows_make(const ng_ui *ui, double right, double bottom);

/// End it with ng_gui_end_panel(). False, with nothing begun, if there is no room for it.
bool ng_button_rows_begin(ng_button_rows *rows, const char *id, double buttons_width);
void ng_button_rows_add(ng_button_rows *rows, const ng_button *buttons, size_t count);

/// The next group starts a row, if there is room for one.
void ng_button_rows_break(ng_button_rows *rows);

/// A line of text in what is left of the row, cut short if need be. Clicks go through it.
void ng_button_rows_add_note(ng_button_rows *rows, const char *text);

/// With the gap below.
double ng_button_rows_end(const ng_button_rows *rows);
