#include "client/ui/gui/ui.h"

#include <stdio.h>

#define BUTTON_PADDING 9.0
#define COLUMN_GAP 14.0

void ng_ui_panel(const ng_ui *ui, ng_rect rect)
{
    ng_canvas_rounded(ui->canvas, rect, 8, ng_rgba(NG_PANEL, 0.84));
    NG_PUSH(*ui->hotspots, (ng_hotspot){.rect = rect});
}

void ng_ui_button_area(const ng_ui *ui, ng_rect rect, ng_ui_action ui_action, bool is_on)
{
    const ng_ui_action hovered = ui->frame->hovered.ui_action;
    const bool is_hovered = hovered.type == ui_action.type && hovered.argument == ui_action.argument;
    if (is_on || is_hovered)
        ng_canvas_rounded(ui->canvas, rect, 5, is_on ? ng_rgba(NG_ACCENT, 1) : ng_rgba(0xFFFFFF, 0.14));
    NG_PUSH(*ui->hotspots, (ng_hotspot){rect, ui_action});
}

/// With the gap after it.
static double left_column_width(const ng_ui *ui, const ng_row *rows, size_t count)
{
    double left = 0;
    for (size_t i = 0; i < count; i++)
        left = ng_max(left, ng_canvas_text_width(ui->canvas, rows[i].left) + COLUMN_GAP);
    return left;
}

double ng_ui_rows_width(const ng_ui *ui, const ng_row *rows, size_t count)
{
    double right = 0;
    for (size_t i = 0; i < count; i++)
        right = ng_max(right, ng_canvas_text_width(ui->canvas, rows[i].right));
    return ceil(left_column_width(ui, rows, count) + right);
}

void ng_ui_rows(const ng_ui *ui, ng_screen_point corner, const ng_row *rows, size_t count)
{
    const double left = left_column_width(ui, rows, count);
    for (size_t i = 0; i < count; i++) {
        const ng_screen_point start = ng_screen_offset(corner, 0, ((double)i + 0.5) * NG_PANEL_ROW);
        ng_canvas_text(ui->canvas, start, rows[i].left, ng_rgba(rows[i].left_colour, 1));
        ng_canvas_text(ui->canvas, ng_screen_offset(start, left, 0), rows[i].right,
                       ng_rgba(rows[i].right_colour, 1));
    }
}

void ng_ui_spread_row(const ng_ui *ui, ng_rect rect, ng_row row)
{
    const ng_screen_point start = {rect.left, rect.top + rect.height / 2};
    const double room = rect.width - ng_canvas_text_width(ui->canvas, row.right);
    ng_canvas_text(ui->canvas, start, ng_ui_fit(ui, row.left, room - 6).text, ng_rgba(row.left_colour, 1));
    ng_canvas_text(ui->canvas, ng_screen_offset(start, room, 0), row.right, ng_rgba(row.right_colour, 1));
}

void ng_ui_row_button_area(const ng_ui *ui, ng_rect row, ng_ui_action ui_action)
{
    ng_ui_button_area(ui, (ng_rect){row.left - 5, row.top, row.width + 10, row.height}, ui_action, false);
}

double ng_ui_buttons_width(const ng_ui *ui, const ng_button *buttons, size_t count)
{
    double width = 0;
    for (size_t i = 0; i < count; i++)
        width += ceil(ng_canvas_text_width(ui->canvas, buttons[i].label) + 2 * BUTTON_PADDING);
    return width;
}

void ng_ui_buttons(const ng_ui *ui, ng_screen_point corner, const ng_button *buttons, size_t count)
{
    for (const ng_button *button = buttons; button < buttons + count; button++) {
        const double width = ng_ui_buttons_width(ui, button, 1);
        ng_ui_button_area(ui, (ng_rect){corner.x + 1, corner.y, width - 2, NG_PANEL_BUTTON},
                          button->ui_action, button->is_on);
        ng_canvas_text(ui->canvas, ng_screen_offset(corner, BUTTON_PADDING, NG_PANEL_BUTTON / 2),
                       button->label, ng_rgba(button->is_on ? NG_PANEL : NG_INK, 1));
        corner.x += width;
    }
}

ng_sentence ng_ui_fit(const ng_ui *ui, const char *text, double width)
{
    ng_sentence fitted;
    snprintf(fitted.text, sizeof(fitted.text), "%s", text);
    char start[sizeof(ng_name)];
    for (size_t size = sizeof(start); size > 1 && ng_canvas_text_width(ui->canvas, fitted.text) > width;
         size--) {
        ng_text_printable(ng_text_of(text), start, size);
        snprintf(fitted.text, sizeof(fitted.text), "%s\u2026", start);
    }
    return fitted;
}
