#include "client/ui/panels/help.h"

#include <stdio.h>

#define MOST_LINES 192
#define GUTTER 28.0
#define COLUMN_GAP 14.0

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

/// With the gap after it.
static double left_column_width(const ng_row *rows, size_t count)
{
    double left = 0;
    for (size_t i = 0; i < count; i++)
        left = ng_max(left, ng_gui_text_width(rows[i].left) + COLUMN_GAP);
    return left;
}

static double rows_width(const ng_row *rows, size_t count)
{
    double right = 0;
    for (size_t i = 0; i < count; i++)
        right = ng_max(right, ng_gui_text_width(rows[i].right));
    return ceil(left_column_width(rows, count) + right);
}

ng_rect ng_help_draw_hints(const ng_ui *ui, ng_rect room)
{
    const ng_editor_state *state = ui->frame->state;
    uint32_t activities = ui->frame->activity;
    if (state->is_first_person) // the idle hints are about how to look around
        activities = (activities & ~(uint32_t)NG_WHEN_IDLE) | NG_WHEN_FIRST_PERSON;
    if (ng_editor_state_is_ortho(state) && (activities & (NG_WHEN_IDLE | NG_WHEN_SELECTED)) != 0)
        activities = (activities & ~(uint32_t)NG_WHEN_IDLE) | NG_WHEN_ORTHO;
    if (state->brushes.tool != NG_BRUSH_SELECT && ui->frame->activity != NG_WHEN_DRAGGING)
        activities = (activities & ~(uint32_t)(NG_WHEN_IDLE | NG_WHEN_SELECTED)) |
                     (ng_editor_state_is_ortho(state) ? 0 : NG_WHEN_BUILDING);
    const bool walks = ng_editor_state_is_walking(state);
    activities |= walks ? NG_WHEN_WALKING : 0;
    lines list = {.count = 0};
    NG_EACH (const ng_binding, row, ng_bindings())
        if ((row->hinted & activities) != 0 &&
            !(walks && (row->ui_action.type == NG_UI_FLY || row->ui_action.type == NG_UI_NEXT_HANDLES)))
            add_line(&list, row);
    ng_gui_begin_panel(&(ng_gui_panel){"hints", room, {0, 1}, .look = NG_GUI_HINT});
    if (ng_gui_begin_table("keys", (const double[]){left_column_width(list.rows, list.count), NG_GUI_FIT},
                           2)) {
        for (size_t i = 0; i < list.count; i++) {
            ng_gui_next_cell();
            ng_gui_text(list.rows[i].left, list.rows[i].left_colour);
            ng_gui_next_cell();
            ng_gui_text(list.rows[i].right, list.rows[i].right_colour);
        }
        ng_gui_end_table();
    }
    return ng_gui_end_panel();
}

static void draw_column(ng_screen_point corner, const ng_row *rows, size_t count)
{
    const double left = left_column_width(rows, count);
    for (size_t i = 0; i < count; i++) {
        ng_gui_move_to(ng_screen_offset(corner, 0, (double)i * NG_PANEL_ROW));
        ng_gui_text(rows[i].left, rows[i].left_colour);
        ng_gui_move_to(ng_screen_offset(corner, left, (double)i * NG_PANEL_ROW));
        ng_gui_text(rows[i].right, rows[i].right_colour);
    }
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
    const size_t most = (size_t)ng_clamp((ui->frame->camera.height - 80) / NG_PANEL_ROW, 2, 25);
    *size = (ng_rect){.width = -GUTTER};
    while (first < list->count) {
        const size_t length = column_length(list, first, most);
        const double width = rows_width(&list->rows[first], length);
        if (size->width > 0 && size->width + GUTTER + width > ui->frame->camera.width - 4 * NG_PANEL_PADDING)
            break;
        if (corner != NULL)
            draw_column(ng_screen_offset(*corner, size->width + GUTTER, 0), &list->rows[first], length);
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

    const ng_rect window = {0, 0, ui->frame->camera.width, ui->frame->camera.height};
    ng_gui_begin_panel(
        &(ng_gui_panel){"help", window, .fills_width = true, .fills_height = true, .look = NG_GUI_COVER});
    lay_out_page(ui, &list, starts[page], NULL, &size);
    const ng_screen_point corner = {round((window.width - size.width) / 2),
                                    round((window.height - size.height) / 2) - 12};
    lay_out_page(ui, &list, starts[page], &corner, &size);
    char footer[80] = "Esc closes this";
    if (pages > 1)
        snprintf(footer, sizeof(footer), "Page %d of %d: the wheel turns it, and Esc closes it", page + 1,
                 pages);
    ng_gui_move_to(
        (ng_screen_point){(window.width - ng_gui_text_width(footer)) / 2, corner.y + size.height + 14});
    ng_gui_text(footer, NG_DIM_INK);
    ng_ui_ask_to_scroll(ui);
    if (ng_gui_is_panel_clicked())
        ng_ui_ask(ui, (ng_ui_action){NG_UI_HELP, 0});
    ng_gui_end_panel();
}
