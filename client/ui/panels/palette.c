#include "client/ui/panels/palette.h"

#define TILE 50.0
#define THUMBNAIL 46.0
#define ARROW 22.0
#define INSET 4.0
#define SCROLL_STEP 3
#define KEYED_KINDS 10

typedef struct layout {
    int32_t count, shown; // of kinds
    double arrow;         // the width of each; 0 if all the kinds fit
} layout;

static layout lay_out(const ng_frame *frame)
{
    const int32_t count = (int32_t)frame->world->level->kinds.count;
    const double room = frame->camera.width - 2 * (NG_PANEL_MARGIN + INSET);
    const double arrow = count * TILE > room ? ARROW : 0;
    return (layout){count, (int32_t)ng_clamp(floor((room - 2 * arrow) / TILE), 1, count), arrow};
}

void ng_palette_update(ng_palette *palette, const ng_frame *frame)
{
    const layout row = lay_out(frame);
    const int32_t chosen = frame->state->tool.kind;
    if (chosen != palette->last_chosen)
        palette->first = (int32_t)ng_clamp(palette->first, chosen - row.shown + 1, chosen);
    palette->last_chosen = chosen;
    palette->first =
        (int32_t)ng_clamp(palette->first + frame->state->scroll * SCROLL_STEP, 0, row.count - row.shown);
}

static void draw_tile(const ng_ui *ui, ng_rect tile, int32_t kind)
{
    const ng_tool tool = ui->frame->state->tool;
    const bool is_chosen = tool.mode == NG_TOOL_PLACE && tool.kind == kind;
    ng_ui_button_area(ui, tile, (ng_ui_action){NG_UI_KIND, kind}, is_chosen);
    if (is_chosen) // a frame, since a thumbnail would be lost on the bright colour
        ng_canvas_rounded(ui->canvas, (ng_rect){tile.left + 2, tile.top + 2, TILE - 4, TILE - 4}, 4,
                          ng_rgba(NG_HAZE, 1));
    const double inset = (TILE - THUMBNAIL) / 2;
    ng_canvas_thumbnail(ui->canvas, (ng_rect){tile.left + inset, tile.top + inset, THUMBNAIL, THUMBNAIL},
                        kind);
    const char digit[] = {(char)('0' + (kind + 1) % 10), '\0'};
    if (kind >= KEYED_KINDS)
        return;
    ng_canvas_rounded(ui->canvas, (ng_rect){tile.left + 2, tile.top + 2, 13, 15}, 4, ng_rgba(NG_PANEL, 0.85));
    ng_canvas_text(ui->canvas, (ng_screen_point){tile.left + 4, tile.top + 9}, digit, ng_rgba(NG_DIM_INK, 1));
}

static void draw_arrow(const ng_ui *ui, ng_rect rect, int32_t direction, bool has_more)
{
    ng_ui_button_area(ui, rect, (ng_ui_action){NG_UI_SCROLL, direction}, false);
    const ng_screen_point middle = {rect.left + rect.width / 2, rect.top + rect.height / 2};
    const ng_screen_point corners[] = {ng_screen_offset(middle, 4 * direction, 0),
                                       ng_screen_offset(middle, -4 * direction, -7),
                                       ng_screen_offset(middle, -4 * direction, 7)};
    ng_canvas_polygon(ui->canvas, corners, NG_COUNT(corners), ng_rgba(NG_INK, has_more ? 1 : 0.2));
}

double ng_palette_draw(const ng_ui *ui, const ng_palette *palette)
{
    const layout row = lay_out(ui->frame);
    const double width = row.shown * TILE + 2 * (row.arrow + INSET);
    const ng_rect panel = {round((ui->canvas->width - width) / 2),
                           ui->canvas->height - NG_PANEL_MARGIN - TILE - 2 * INSET, width, TILE + 2 * INSET};
    const ng_screen_point start = {panel.left + INSET + row.arrow, panel.top + INSET};
    ng_ui_panel(ui, panel);
    for (int32_t i = 0; i < row.shown; i++)
        draw_tile(ui, (ng_rect){start.x + i * TILE, start.y, TILE, TILE}, palette->first + i);
    if (row.arrow > 0) {
        draw_arrow(ui, (ng_rect){start.x - ARROW, start.y, ARROW, TILE}, -1, palette->first > 0);
        draw_arrow(ui, (ng_rect){start.x + row.shown * TILE, start.y, ARROW, TILE}, 1,
                   palette->first + row.shown < row.count);
    }
    return panel.top;
}
