#include "client/ui/panels/texture_browser.h"

#include <stdio.h>
#include <string.h>

#define NARROWEST_TILE 68.0
#define LABEL_HEIGHT 18.0
#define SCROLLBAR_ROOM 12.0

typedef struct grid {
    const ng_ui *ui;
    const ng_texture_list *list;
    size_t columns;
    double tile; // its width
} grid;

static void choose(const ng_ui *ui, const char *name)
{
    ng_ui_ask_with_text(ui, (ng_ui_action){NG_UI_TEXTURE, 1}, name);
}

/// Names differ at their ends, so it is the start that is left out.
static ng_sentence label_of(const char *name, double width)
{
    ng_sentence label;
    ng_text rest = ng_text_of(strrchr(name, '/') != NULL ? strrchr(name, '/') + 1 : name);
    snprintf(label.text, sizeof(label.text), "%s", rest.start);
    while (ng_gui_text_width(label.text) > width && rest.length > 1) {
        ng_text_take_codepoint(&rest);
        snprintf(label.text, sizeof(label.text), "\u2026%s", rest.start);
    }
    return label;
}

static void draw_tile(const grid *g, size_t index)
{
    const ng_listed_texture *texture = &g->list->found.items[index];
    const ng_sentence label = label_of(texture->name, g->tile - 4);
    ng_gui_push_id(index);
    if (ng_gui_tile_button(
            &(ng_gui_tile){ng_canvas_texture_thumbnail(g->ui->canvas, texture->name), label.text,
                           texture->faces > 0 ? "\u25CF" : NULL, g->tile, g->tile + LABEL_HEIGHT,
                           ng_text_is(ng_text_of(texture->name), g->ui->frame->state->brushes.texture.text)}))
        choose(g->ui, texture->name);
    ng_sentence tip;
    snprintf(tip.text, sizeof(tip.text), "%s%s", texture->name, texture->faces > 0 ? "  (in use)" : "");
    ng_gui_tooltip(tip.text);
    ng_gui_pop_id();
}

static void draw_row(const void *context, size_t row)
{
    const grid *g = context;
    for (size_t i = row * g->columns; i < (row + 1) * g->columns && i < g->list->found.count; i++) {
        if (i > row * g->columns)
            ng_gui_same_line();
        draw_tile(g, i);
    }
}

static bool is_found(const ng_texture_list *list, const char *name)
{
    NG_EACH (const ng_listed_texture, texture, list->found)
        if (ng_text_is(ng_text_of(texture->name), name))
            return true;
    return false;
}

/// Enter takes the texture of that very name, or else the first that is found, or else the text.
static void draw_search(const ng_ui *ui, const ng_texture_list *list)
{
    const char *typed = ui->frame->state->texture_search.text;
    const ng_gui_edit edit =
        ng_gui_text_field(&(ng_gui_field){"textures", typed, .hint = "Search, or type a name"});
    if (edit.is_changed)
        ng_ui_ask_with_text(ui, (ng_ui_action){NG_UI_TEXTURE_SEARCH, 0}, edit.text);
    const bool is_listed = typed[0] == '\0' || is_found(list, typed);
    if (edit.is_entered && typed[0] != '\0')
        choose(ui, is_listed || list->found.count == 0 ? typed : list->found.items[0].name);
    ng_sentence text;
    snprintf(text.text, sizeof(text.text), "%zu, with %zu in use", list->found.count, list->used_count);
    if (is_listed) {
        ng_gui_row((ng_row){text.text, "", NG_DIM_INK, NG_DIM_INK});
        return;
    }
    char count[32];
    snprintf(count, sizeof(count), "%zu found", list->found.count);
    snprintf(text.text, sizeof(text.text), "Use \"%s\"", typed);
    if (ng_gui_item((ng_row){text.text, count, NG_INK, NG_DIM_INK}, false).is_clicked)
        choose(ui, typed);
}

ng_rect ng_texture_browser_draw(const ng_ui *ui, const ng_texture_list *list, ng_rect room)
{
    const ng_brush_tools *tools = &ui->frame->state->brushes;
    ng_gui_begin_panel(&(ng_gui_panel){"textures", room, .fills_width = true, .fills_height = true});
    ng_ui_buttons(ui, &(ng_button){"Pick", {NG_UI_BRUSH_TOOL, NG_BRUSH_PICK}, tools->tool == NG_BRUSH_PICK},
                  1, NG_GUI_RAISED);
    ng_gui_same_line();
    ng_gui_label(tools->texture.text, NG_ACCENT);
    ng_gui_tooltip("New brushes get this texture, and so do the faces that you paint");
    draw_search(ui, list);
    const double width = ng_gui_room_width() - SCROLLBAR_ROOM + NG_PANEL_GAP;
    const double columns = ng_max(floor(width / (NARROWEST_TILE + NG_PANEL_GAP)), 1);
    const grid g = {ui, list, (size_t)columns, floor(width / columns) - NG_PANEL_GAP};
    ng_gui_push_id(ng_text_hash(ng_text_of(list->search.text))); // each search starts at its top
    ng_gui_begin_scroll("tiles", 0);
    ng_gui_list((list->found.count + g.columns - 1) / g.columns, draw_row, &g);
    ng_gui_end_scroll(false);
    ng_gui_pop_id();
    return ng_gui_end_panel();
}
