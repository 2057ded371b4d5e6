#include "client/ui/panels/help.h"

#include "client/editor/lab.h"

#include <stdio.h>

#define MOST_LINES 96
#define GUTTER 28.0

typedef struct lines {
    ng_row rows[MOST_LINES];
    ng_key_names keys[MOST_LINES];
    size_t count;
} lines;

static void add_line(lines *list, const ng_binding *binding)
{
    if (list->count == MOST_LINES)
        return;
    if (binding->topic != NULL) {
        list->rows[list->count++] = (ng_row){binding->topic, "", NG_ACCENT, NG_ACCENT};
    } else if (binding->meaning != NULL) {
        list->keys[list->count] = ng_binding_keys(binding);
        list->rows[list->count] =
            (ng_row){list->keys[list->count].text, binding->meaning, NG_INK, NG_DIM_INK};
        list->count++;
    }
}

ng_rect ng_help_draw_hints(const ng_ui *ui, double bottom)
{
    const ng_editor_state *state = ui->frame->state;
    uint32_t activities = ui->frame->activity;
    if (state->is_first_person) // the idle hints are about how to look around
        activities = (activities & ~(uint32_t)NG_WHEN_IDLE) | NG_WHEN_FIRST_PERSON;
    lines list = {.count = 0};
    NG_EACH (const ng_binding, row, ng_bindings())
        if ((row->hinted & activities) != 0)
            add_line(&list, row);
    const double height = (double)list.count * NG_PANEL_ROW + NG_PANEL_PADDING;
    const ng_rect panel = {NG_PANEL_MARGIN, bottom - height,
                           ng_ui_rows_width(ui, list.rows, list.count) + 2 * NG_PANEL_PADDING, height};
    ng_canvas_rounded(ui->canvas, panel, 8, ng_rgba(NG_PANEL, 0.7)); // clicks go through it
    ng_ui_rows(ui, (ng_screen_point){panel.left + NG_PANEL_PADDING, panel.top + NG_PANEL_PADDING / 2},
               list.rows, list.count);
    return panel;
}

void ng_help_draw_tooltip(const ng_ui *ui)
{
    const ng_hotspot spot = ui->frame->hovered;
    const ng_world *world = ui->frame->world;
    const ng_binding *binding = ng_binding_for_action(spot.ui_action);
    const ng_player *player = ng_world_player(world, (uint32_t)spot.ui_action.argument);
    if (spot.ui_action.type != NG_UI_NET_GRAPH && ng_is_lab_action(spot.ui_action.type))
        return; // the graph's rows name their keys, and a tooltip would hide the next row
    char text[192];
    if (spot.ui_action.type == NG_UI_KIND)
        snprintf(text, sizeof(text), "%s", world->level->kinds.items[spot.ui_action.argument].name.text);
    else if (spot.ui_action.type == NG_UI_VISIT && player != NULL)
        snprintf(text, sizeof(text), "go to %s", player->name.text);
    else if (binding != NULL)
        snprintf(text, sizeof(text), "%s  (%s)", binding->meaning, ng_binding_keys(binding).text);
    else
        return;
    const bool is_low = spot.rect.top > ui->canvas->height / 2;
    const ng_screen_point centre = {spot.rect.left + spot.rect.width / 2,
                                    is_low ? spot.rect.top - 19 : spot.rect.top + spot.rect.height + 19};
    ng_canvas_label(ui->canvas, centre, text, NG_INK, 1);
}

static bool is_heading(const ng_row *row)
{
    return row->right[0] == '\0';
}

/// How many rows from `first` make a column: whole topics, unless the first is too long by itself.
static size_t column_length(const lines *list, size_t first, size_t most)
{
    if (list->count - first <= most)
        return list->count - first;
    size_t length = most;
    while (length > 0 && !is_heading(&list->rows[first + length]))
        length--;
    return length > 0 ? length : most;
}

/// Where the page that starts at `first` ends, and its size. It is drawn too, if given a corner.
static size_t lay_out_page(const ng_ui *ui, const lines *list, size_t first, const ng_screen_point *corner,
                           ng_rect *size)
{
    const size_t most = (size_t)ng_clamp((ui->canvas->height - 80) / NG_PANEL_ROW, 2, 25);
    *size = (ng_rect){.width = -GUTTER};
    while (first < list->count) {
        const size_t length = column_length(list, first, most);
        const double width = ng_ui_rows_width(ui, &list->rows[first], length);
        if (size->width > 0 && size->width + GUTTER + width > ui->canvas->width - 4 * NG_PANEL_PADDING)
            break;
        if (corner != NULL)
            ng_ui_rows(ui, ng_screen_offset(*corner, size->width + GUTTER, 0), &list->rows[first], length);
        size->width += GUTTER + width;
        size->height = ng_max(size->height, (double)length * NG_PANEL_ROW);
        first += length;
    }
    return first;
}

void ng_help_draw_overlay(const ng_ui *ui, int page)
{
    lines list = {.count = 0};
    NG_EACH (const ng_binding, row, ng_bindings())
        add_line(&list, row);
    size_t starts[MOST_LINES + 1] = {0};
    int pages = 0;
    ng_rect size;
    do
        starts[pages + 1] = lay_out_page(ui, &list, starts[pages], NULL, &size);
    while (starts[++pages] < list.count);
    page = (page % pages + pages) % pages;

    const ng_rect window = {0, 0, ui->canvas->width, ui->canvas->height};
    ng_canvas_rounded(ui->canvas, window, 0.5, ng_rgba(NG_PANEL, 0.94));
    NG_PUSH(*ui->hotspots, (ng_hotspot){window, {NG_UI_HELP, 0}});
    lay_out_page(ui, &list, starts[page], NULL, &size);
    const ng_screen_point corner = {round((window.width - size.width) / 2),
                                    round((window.height - size.height) / 2) - 12};
    lay_out_page(ui, &list, starts[page], &corner, &size);
    char footer[64] = "Esc closes this";
    if (pages > 1)
        snprintf(footer, sizeof(footer), "Page %d of %d: the wheel turns it, and Esc closes it", page + 1,
                 pages);
    ng_canvas_label(ui->canvas, (ng_screen_point){window.width / 2, corner.y + size.height + 24}, footer,
                    NG_DIM_INK, 1);
}
