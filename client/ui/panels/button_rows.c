#include "client/ui/panels/button_rows.h"

#define INSET 3.0
#define GAP 6.0
#define HEIGHT 32.0

ng_button_rows ng_button_rows_make(const ng_ui *ui, double right, double bottom)
{
    return (ng_button_rows){ui, right, bottom, {NG_PANEL_MARGIN, NG_PANEL_MARGIN}};
}

static ng_screen_point next_row(const ng_button_rows *rows)
{
    return rows->next.x > NG_PANEL_MARGIN ? (ng_screen_point){NG_PANEL_MARGIN, rows->next.y + HEIGHT + GAP}
                                          : rows->next;
}

bool ng_button_rows_begin(ng_button_rows *rows, const char *id, double buttons_width)
{
    const double width = buttons_width + 2 * INSET;
    const ng_screen_point corner = rows->next.x + width > rows->right ? next_row(rows) : rows->next;
    if (corner.x + width > rows->right || corner.y + HEIGHT > rows->bottom)
        return false;
    ng_gui_begin_panel(&(ng_gui_panel){id, {corner.x, corner.y, width, 2 * HEIGHT}, .look = NG_GUI_BAR});
    rows->next = ng_screen_offset(corner, width + GAP - 2, 0);
    return true;
}

void ng_button_rows_add(ng_button_rows *rows, const ng_button *buttons, size_t count)
{
    if (ng_button_rows_begin(rows, buttons[0].label, ng_ui_bar_width(buttons, count))) {
        ng_ui_buttons(rows->ui, buttons, count, NG_GUI_FLAT);
        ng_gui_end_panel();
    }
}

void ng_button_rows_break(ng_button_rows *rows)
{
    if (next_row(rows).y + HEIGHT <= rows->bottom)
        rows->next = next_row(rows);
}

void ng_button_rows_add_note(ng_button_rows *rows, const char *text)
{
    const double width =
        ng_min(ceil(ng_gui_text_width(text)) + 2 * NG_PANEL_PADDING + 2, rows->right - rows->next.x);
    if (width < 4 * NG_PANEL_PADDING || rows->next.y + HEIGHT > rows->bottom)
        return;
    ng_gui_begin_panel(&(ng_gui_panel){
        "note", {rows->next.x, rows->next.y + 1, width, HEIGHT}, .fills_width = true, .look = NG_GUI_HINT});
    ng_gui_row((ng_row){text, "", NG_INK, NG_INK});
    ng_gui_end_panel();
    rows->next.x += width + GAP;
}

double ng_button_rows_end(const ng_button_rows *rows)
{
    return rows->next.y + HEIGHT + GAP;
}
