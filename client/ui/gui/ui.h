// What the HUD is made of: panels, tables and buttons. Each adds a hotspot where it was drawn, by
// which the next frame's input turns a click into an action. A panel is a function of an ng_ui and the
// place that hud.c gives it; it changes no state, and includes no other panel.
#pragma once

#include "client/editor/frame.h"
#include "client/render/canvas.h"

#define NG_PANEL_MARGIN 10.0
#define NG_PANEL_PADDING 10.0
#define NG_PANEL_ROW 20.0
#define NG_PANEL_BUTTON 26.0

/// Of the panels at the right edge.
#define NG_SIDE_PANEL_WIDTH 216.0

typedef struct ng_ui {
    ng_canvas *canvas;
    const ng_frame *frame;
    ng_hotspots *hotspots; // of this frame, so far
} ng_ui;

typedef struct ng_row {
    const char *left, *right;
    uint32_t left_colour, right_colour;
} ng_row;

typedef struct ng_button {
    const char *label;
    ng_ui_action ui_action;
    bool is_on;
} ng_button;

void ng_ui_panel(const ng_ui *ui, ng_rect rect);

/// Takes clicks for `ui_action`, and lights up under the mouse or when it is on.
void ng_ui_button_area(const ng_ui *ui, ng_rect rect, ng_ui_action ui_action, bool is_on);

/// Two columns.
double ng_ui_rows_width(const ng_ui *ui, const ng_row *rows, size_t count);
void ng_ui_rows(const ng_ui *ui, ng_screen_point corner, const ng_row *rows, size_t count);

/// The right text is flush right, and the left is cut short to fit.
void ng_ui_spread_row(const ng_ui *ui, ng_rect rect, ng_row row);

/// Makes a button of such a row, which is drawn afterwards.
void ng_ui_row_button_area(const ng_ui *ui, ng_rect row, ng_ui_action ui_action);

double ng_ui_buttons_width(const ng_ui *ui, const ng_button *buttons, size_t count);
void ng_ui_buttons(const ng_ui *ui, ng_screen_point corner, const ng_button *buttons, size_t count);

/// `text`, cut short with an ellipsis if it is wider than `width`.
ng_sentence ng_ui_fit(const ng_ui *ui, const char *text, double width);
