#include "client/ui/panels/palette.h"

#include <stdio.h>
#include <string.h>

#define PICTURE 48.0
#define LABEL_HEIGHT 18.0
#define NARROWEST_TILE 62.0
#define WIDEST_TILE 118.0
#define ARROW 20.0
#define GAP 2.0
#define INSET 3.0
#define SCROLL_STEP 3
#define KEYED_KINDS 10

/// In a lower window the tiles are only pictures.
#define LEAST_LABELLED_HEIGHT 360

typedef struct layout {
    int32_t count, shown; // of kinds
    double tile;          // its width
    bool has_labels, has_arrows;
} layout;

/// Under the tab "monster", monster_dog is "dog".
static const char *label_of(const ng_palette *palette, const ng_level *level, size_t place)
{
    const ng_category *category = &palette->categories.list.items[palette->category];
    const char *name = level->kinds.items[palette->categories.kinds.items[category->first + place]].name.text;
    const size_t prefix = category->is_prefix ? strlen(category->name.text) + 1 : 0;
    return strlen(name) > prefix ? name + prefix : name;
}

static layout lay_out(const ng_palette *palette, const ng_frame *frame)
{
    layout row = {(int32_t)palette->categories.list.items[palette->category].count, .tile = PICTURE,
                  .has_labels = frame->camera.height >= LEAST_LABELLED_HEIGHT};
    // By letters, and not by their widths, since scrolling needs this outside a pass.
    for (size_t i = 0; row.has_labels && i < (size_t)row.count; i++) {
        const double needed = 7.0 * (double)strlen(label_of(palette, frame->world->level, i));
        row.tile = ng_clamp(ng_max(row.tile, needed), NARROWEST_TILE, WIDEST_TILE);
    }
    const double room = frame->camera.width - 2 * (NG_PANEL_MARGIN + INSET);
    row.has_arrows = row.count * (row.tile + GAP) > room;
    row.shown = (int32_t)ng_clamp(floor((room - 2 * row.has_arrows * (ARROW + GAP)) / (row.tile + GAP)), 1,
                                  row.count);
    return row;
}

void ng_palette_free(ng_palette *palette)
{
    ng_categories_free(&palette->categories);
    *palette = (ng_palette){0};
}

void ng_palette_read_level(ng_palette *palette, const ng_level *level)
{
    if (palette->categories.list.count == 0)
        palette->categories = ng_categories_make(level);
}

void ng_palette_update(ng_palette *palette, const ng_frame *frame)
{
    const ng_editor_state *state = frame->state;
    if (state->category >= palette->categories.list.count)
        return;
    const bool is_new = palette->category != state->category;
    palette->category = state->category;
    palette->first = is_new ? 0 : palette->first;
    const layout row = lay_out(palette, frame);
    const int32_t place =
        (int32_t)ng_category_place(&palette->categories, palette->category, state->tool.kind);
    if ((is_new || state->tool.kind != palette->last_chosen) && place < row.count &&
        state->tool.mode == NG_TOOL_PLACE)
        palette->first = (int32_t)ng_clamp(palette->first, place - row.shown + 1, place);
    palette->last_chosen = state->tool.kind;
    palette->first =
        (int32_t)ng_clamp(palette->first + state->scroll * SCROLL_STEP, 0, row.count - row.shown);
}

static double tile_height(layout row)
{
    return PICTURE + (row.has_labels ? LABEL_HEIGHT : 0);
}

/// Long names differ at their ends, so it is the first parts that are left out.
static ng_sentence shortened(const char *name, double width)
{
    ng_sentence label;
    snprintf(label.text, sizeof(label.text), "%s", name);
    while (ng_gui_text_width(label.text) > width && (name = strchr(name, '_')) != NULL)
        snprintf(label.text, sizeof(label.text), "\u2026%s", ++name);
    return label;
}

static void draw_tile(const ng_ui *ui, const ng_palette *palette, layout row, size_t place)
{
    const ng_level *level = ui->frame->world->level;
    const ng_tool tool = ui->frame->state->tool;
    const int32_t kind = ng_category_kind(&palette->categories, palette->category, place);
    const char digit[] = {(char)('0' + (place + 1) % 10), '\0'};
    const ng_sentence label = shortened(label_of(palette, level, place), row.tile - GAP);
    ng_gui_push_id((uint64_t)kind);
    if (ng_gui_tile_button(&(ng_gui_tile){ng_canvas_thumbnail(ui->canvas, kind),
                                          row.has_labels ? label.text : NULL,
                                          place < KEYED_KINDS ? digit : NULL, row.tile, tile_height(row),
                                          tool.mode == NG_TOOL_PLACE && tool.kind == kind}))
        ng_ui_ask(ui, (ng_ui_action){NG_UI_KIND, kind});
    ng_gui_tooltip(level->kinds.items[kind].name.text);
    ng_gui_pop_id();
    ng_gui_same_line();
}

static void draw_arrow(const ng_ui *ui, layout row, int32_t direction, bool has_more)
{
    if (!row.has_arrows)
        return;
    ng_gui_begin_disabled(!has_more);
    if (ng_gui_arrow(direction > 0, ARROW, tile_height(row)))
        ng_ui_ask(ui, (ng_ui_action){NG_UI_SCROLL, direction});
    ng_gui_end_disabled();
    ng_gui_same_line();
}

static ng_button tab(const ng_palette *palette, size_t category)
{
    return (ng_button){palette->categories.list.items[category].name.text,
                       {NG_UI_CATEGORY, (int32_t)category},
                       category == palette->category};
}

/// Those that do not fit are in a menu. Returns where their top is.
static double draw_tabs(const ng_ui *ui, const ng_palette *palette, ng_rect room)
{
    const size_t count = palette->categories.list.count;
    ng_gui_begin_panel(&(ng_gui_panel){"categories", room, {0.5, 1}, .look = NG_GUI_BAR});
    double left = room.width - 2 * INSET - ng_gui_button_width("More");
    size_t next = 0;
    for (; next < count && (left -= ng_gui_button_width(tab(palette, next).label)) >= 0; next++) {
        const ng_button button = tab(palette, next);
        ng_gui_push_id(next);
        ng_ui_buttons(ui, &button, 1, NG_GUI_FLAT);
        ng_gui_pop_id();
        ng_gui_same_line();
    }
    if (next < count && ng_gui_begin_menu("More")) {
        for (; next < count; next++) {
            const ng_button item = tab(palette, next);
            ng_ui_menu_items(ui, &item, 1);
        }
        ng_gui_end_popup();
    }
    return ng_gui_end_panel().top;
}

double ng_palette_draw(const ng_ui *ui, const ng_palette *palette)
{
    const ng_camera *camera = &ui->frame->camera;
    ng_rect room = {NG_PANEL_MARGIN, 0, camera->width - 2 * NG_PANEL_MARGIN,
                    camera->height - NG_PANEL_MARGIN};
    if (palette->categories.list.count == 0)
        return room.height;
    const layout row = lay_out(palette, ui->frame);
    ng_gui_begin_panel(&(ng_gui_panel){"palette", room, {0.5, 1}, .look = NG_GUI_BAR});
    draw_arrow(ui, row, -1, palette->first > 0);
    for (int32_t place = palette->first; place < palette->first + row.shown && place < row.count; place++)
        draw_tile(ui, palette, row, (size_t)place);
    draw_arrow(ui, row, 1, palette->first + row.shown < row.count);
    ng_ui_ask_to_scroll(ui);
    const double top = ng_gui_end_panel().top;
    room.height = top - GAP;
    return palette->categories.list.count > 1 ? draw_tabs(ui, palette, room) : top;
}
