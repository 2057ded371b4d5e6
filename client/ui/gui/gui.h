// Dear ImGui, for C. Only the C++ files of this folder know the library.
//
// A pass describes all the panels between ng_gui_begin() and ng_gui_end(), and each widget returns what the
// user did to it. Lengths are in the canvas's units, colours are 0xRRGGBB, and texts are UTF-8, shown as they
// are. A widget is known from pass to pass by its label or id, so put ng_gui_push_id() round any that repeat.
#pragma once

#include "client/view/rect.h"

#include <SDL_events.h>
#include <stddef.h>
#include <stdint.h>

#ifdef __cplusplus
extern "C" {
#endif

typedef struct ng_gui ng_gui;

/// In pixels.
typedef struct ng_gui_glyph {
    SDL_Rect cell; // in the atlas
    int left, top, advance;
} ng_gui_glyph;

typedef struct ng_gui_display {
    double width, height;
    double density;        // pixels to a unit
    int line_height;       // in pixels
    uint32_t font_version; // changes when the atlas is emptied
    void *font;
    ng_gui_glyph (*glyph)(void *font, uint32_t codepoint);
} ng_gui_display;

/// Triangles, in pixels. The vertices are laid out as the canvas's.
typedef struct ng_gui_batch {
    ng_rect clip;
    const void *vertices;
    const uint16_t *indices;
    size_t vertex_count, index_count;
} ng_gui_batch;

// For the owner. There is one ng_gui at a time.

ng_gui *ng_gui_create(void);
void ng_gui_destroy(ng_gui *gui);

void ng_gui_begin(ng_gui *gui, const ng_gui_display *display, double seconds);

/// False if sizes or the focus changed, so that another pass would look different.
bool ng_gui_end(ng_gui *gui);

/// Gives out the last pass's triangles.
void ng_gui_render(const ng_gui *gui, void (*draw)(void *context, const ng_gui_batch *batch), void *context);

/// NULL while the world has the mouse.
void ng_gui_point_at(ng_gui *gui, const ng_screen_point *point);

/// For the next pass, which must come before the next event: the library has no queue.
void ng_gui_take_event(ng_gui *gui, const SDL_Event *event);

/// Ends the typing or the drag in a field, which commits it in the next pass.
void ng_gui_leave_field(ng_gui *gui);

/// These three are as of the last pass. An open menu or a drag on a widget covers the whole window.
bool ng_gui_covers(const ng_gui *gui, ng_screen_point point);
bool ng_gui_is_typing(const ng_gui *gui);
bool ng_gui_takes_keys(const ng_gui *gui);

// Panels, menus and dialogs. Call the end of each only if its beginning returned true, or returns nothing.

typedef enum ng_gui_look {
    NG_GUI_PANEL,
    NG_GUI_BAR,   // a row of buttons, which never scrolls
    NG_GUI_HINT,  // clicks go through it
    NG_GUI_COVER, // hides the world
} ng_gui_look;

/// A panel is as large as its contents, and scrolls if they do not fit its room.
typedef struct ng_gui_panel {
    const char *id;
    ng_rect room;
    ng_screen_point align; // 0 is the room's left or top, and 1 its right or bottom
    bool fills_width, fills_height;
    ng_gui_look look;
} ng_gui_panel;

void ng_gui_begin_panel(const ng_gui_panel *panel);

/// Returns where it is.
ng_rect ng_gui_end_panel(void);

/// A part that scrolls by itself. A height of 0 or less is what is left of the panel, less that much.
void ng_gui_begin_scroll(const char *id, double height);
void ng_gui_end_scroll(bool follows_end);

/// A button that opens a menu; the right button's menu of the last widget; a box that opens a list of items.
bool ng_gui_begin_menu(const char *label);
bool ng_gui_begin_context_menu(const char *id);
bool ng_gui_begin_combo(const char *id, const char *shown, uint32_t colour);

/// Open for as long as every pass has it. Nothing else takes input meanwhile.
bool ng_gui_begin_dialog(const char *title, double width);

/// Of any of those four.
void ng_gui_end_popup(void);
void ng_gui_close_popup(void);

/// An item of a menu that opens another.
bool ng_gui_begin_submenu(const char *label);
void ng_gui_end_submenu(void);

/// `keys` may be NULL.
bool ng_gui_menu_item(const char *label, const char *keys, bool is_ticked);

// Layout. Each widget starts a line.

void ng_gui_push_id(uint64_t id);
void ng_gui_pop_id(void);

void ng_gui_same_line(void);
void ng_gui_align_with_fields(void); // lowers the next text or item
void ng_gui_move_to(ng_screen_point point);
void ng_gui_indent(double width); // a negative width undoes it
void ng_gui_separator(void);
void ng_gui_begin_disabled(bool is_disabled);
void ng_gui_end_disabled(void);

double ng_gui_room_width(void);
double ng_gui_row_height(void); // of a text or an item, with the gap below it
double ng_gui_text_width(const char *text);
double ng_gui_button_width(const char *label);

#define NG_GUI_STRETCH 0.0
#define NG_GUI_FIT (-1.0)

/// Each width is a length or one of those two. Call ng_gui_next_cell() before every cell.
bool ng_gui_begin_table(const char *id, const double *widths, int columns);
void ng_gui_next_cell(void);
void ng_gui_end_table(void);

/// Calls `row` only for the rows in view, each with an id of its own. All must be of one height.
void ng_gui_list(size_t count, void (*row)(const void *context, size_t index), const void *context);

/// Scrolls to the last widget.
void ng_gui_scroll_here(void);

// Text and pictures.

void ng_gui_text(const char *text, uint32_t colour);
void ng_gui_paragraph(const char *text, uint32_t colour);

/// Level with a field beside it, and cut short with an ellipsis to fit.
void ng_gui_label(const char *text, uint32_t colour);

/// The right text is flush right, and the left is cut short to fit.
typedef struct ng_row {
    const char *left, *right;
    uint32_t left_colour, right_colour;
} ng_row;

void ng_gui_row(ng_row row);

/// `picture` is a part of the canvas's textures, as ng_canvas_thumbnail() gives.
void ng_gui_image(ng_rect picture, double size);

typedef struct ng_gui_plot {
    const float *values;
    int count;
    double range, height;
    uint32_t colour;
} ng_gui_plot;

void ng_gui_bars(const ng_gui_plot *plot);

/// Shown while the mouse is on the last widget.
void ng_gui_tooltip(const char *text);
bool ng_gui_is_hovered(void);

// Buttons.

typedef enum ng_gui_button_look {
    NG_GUI_FLAT,
    NG_GUI_ON,
    NG_GUI_RAISED,
} ng_gui_button_look;

bool ng_gui_button(const char *label, ng_gui_button_look look);
bool ng_gui_arrow(bool points_right, double width, double height);

typedef struct ng_gui_click {
    bool is_clicked, is_double, with_ctrl, with_shift;
} ng_gui_click;

/// A row of a list, a menu or a combo box. Widgets may follow it on its line.
ng_gui_click ng_gui_item(ng_row row, bool is_selected);

/// A row with an arrow that opens and closes it; the caller indents what is under it. A click on the arrow is
/// `*is_toggled`, and any other is returned.
ng_gui_click ng_gui_branch(ng_row row, bool is_open, bool is_selected, bool *is_toggled);

/// Lets the last widget, which stands for `own`, be dragged onto another that has this call, with `tip` at
/// the mouse. True if one has been dropped on it, and then `*dropped` is what that stands for.
bool ng_gui_drag_and_drop(uint64_t own, const char *tip, uint64_t *dropped);

/// A heading that keeps by itself whether it is open, and returns that.
bool ng_gui_section(const char *label, bool starts_open);

typedef struct ng_gui_tile {
    ng_rect picture;
    const char *label, *badge; // either may be NULL
    double width, height;
    bool is_chosen;
} ng_gui_tile;

bool ng_gui_tile_button(const ng_gui_tile *tile);

typedef enum ng_gui_tick {
    NG_UNTICKED,
    NG_TICKED,
    NG_TICK_MIXED,
} ng_gui_tick;

bool ng_gui_tick_box(const char *label, ng_gui_tick tick);

// Fields. Each keeps the edit to itself until the user commits it, by Enter or by leaving or letting go of
// the field. Escape drops it.

typedef struct ng_gui_field {
    const char *id;
    const char *text; // NULL if the field is to keep its own, as a filter does
    const char *hint; // shown while it is empty; may be NULL
    double width;     // 0 or less is the rest of the line, less that much
    bool takes_focus; // if no other widget has it
    bool is_secret;
} ng_gui_field;

typedef struct ng_gui_edit {
    const char *text;  // as it stands; valid until the pass ends
    bool is_changed;   // in this pass
    bool is_committed; // and differs from what the field began with
    bool is_entered, is_cancelled;
} ng_gui_edit;

ng_gui_edit ng_gui_text_field(const ng_gui_field *field);

/// Of a field that keeps its own text. Call it after the field, under the same id.
void ng_gui_clear_field(const char *id);

typedef struct ng_gui_number {
    const char *id;
    double value;
    double step;     // of a drag, for each unit that the mouse moves
    bool is_default; // dimmed, and Enter commits it even unchanged
} ng_gui_number;

/// A click types, and a drag slides. What was typed need not be a number.
ng_gui_edit ng_gui_number_field(const ng_gui_number *number);

/// A swatch that opens a picker. Each channel is from 0 to 1. Returns whether a new colour is committed.
bool ng_gui_colour_field(const char *id, float rgb[3]);

// Input that no widget stands for.

/// Only Escape, Return, Tab and the arrows, and only while ng_gui_takes_keys().
bool ng_gui_is_key_pressed(SDL_Keycode key);

/// Over the panel that is being described.
int ng_gui_wheel_notches(void);
bool ng_gui_is_panel_clicked(void);

#ifdef __cplusplus
}
#endif
