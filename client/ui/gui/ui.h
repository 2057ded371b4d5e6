// What every panel is given. A panel is a function of an ng_ui and its room, which describes it with the
// calls of gui.h. That happens several times in some frames, so it changes nothing: it asks for what the user
// did, and the editor applies the requests in order. No panel includes another.
#pragma once

#include "client/editor/frame.h"
#include "client/editor/ui_actions.h"
#include "client/render/canvas/canvas.h"
#include "client/ui/gui/gui.h"

#define NG_PANEL_MARGIN 10.0
#define NG_PANEL_GAP 6.0
#define NG_PANEL_PADDING 10.0
#define NG_PANEL_ROW 20.0

/// A new panel takes two passes to find its size, and one more if that moves another.
#define NG_MOST_PASSES 4

typedef NG_ARRAY(ng_ui_request) ng_ui_requests;

typedef struct ng_ui {
    const ng_frame *frame;
    ng_canvas *canvas; // only for ng_canvas_thumbnail()
    ng_ui_requests *requests;
} ng_ui;

typedef struct ng_button {
    const char *label;
    ng_ui_action ui_action;
    bool is_on;
} ng_button;

/// These four copy what they are given.
void ng_ui_ask(const ng_ui *ui, ng_ui_action ui_action);
void ng_ui_ask_with_text(const ng_ui *ui, ng_ui_action ui_action, const char *text);
void ng_ui_ask_with_ids(const ng_ui *ui, ng_ui_action ui_action, ng_ids ids);

/// A row of the table of commands, with a word for each of its parameters, as a scenario would have them.
void ng_ui_command(const ng_ui *ui, ng_action_type type, const char *const *words);

/// Turns the wheel over this panel into NG_UI_SCROLL.
void ng_ui_ask_to_scroll(const ng_ui *ui);

/// Makes the last widget stand for an action: its tooltip is the action's line of the help, and a click asks.
void ng_ui_offer(const ng_ui *ui, bool is_clicked, ng_ui_action ui_action);

/// `look` is that of the ones that are not on. Flat ones are on one line, and raised ones wrap.
void ng_ui_buttons(const ng_ui *ui, const ng_button *buttons, size_t count, ng_gui_button_look look);

/// What they will take in an NG_GUI_BAR.
double ng_ui_bar_width(const ng_button *buttons, size_t count);

void ng_ui_menu_items(const ng_ui *ui, const ng_button *items, size_t count);

// The library draws with the canvas's font and shader.

ng_gui_display ng_ui_display(ng_canvas *canvas);

/// After the canvas's flush.
void ng_ui_render(const ng_gui *gui, ng_canvas *canvas);
