#include "client/ui/palette.h"

#define TILE 50.0
#define THUMBNAIL 46.0
#define ARROW 22.0
#define INSET 4.0
#define SCROLL_STEP 3
#define KEYED_KINDS 10
#define RESULT 28.0
#define SEARCH_WIDTH 320.0

static void draw_tile(const ng_ui *ui, ng_rect tile, int32_t kind)
{
    const ng_tool tool = ui->frame->state->tool;
    const bool is_chosen = tool.mode == NG_TOOL_PLACE && tool.kind == kind;
    ng_ui_button_area(ui, tile, (ng_ui_action){NG_UI_KIND, kind}, is_chosen);
    if (is_chosen) // a frame, since a picture would be lost on the bright colour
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

static void draw_arrow(const ng_ui *ui, ng_rect rect, int32_t way, bool has_more)
{
    ng_ui_button_area(ui, rect, (ng_ui_action){NG_UI_SCROLL, way}, false);
    const ng_screen_point middle = {rect.left + rect.width / 2, rect.top + rect.height / 2};
    const ng_screen_point corners[] = {ng_screen_offset(middle, 4 * way, 0),
                                       ng_screen_offset(middle, -4 * way, -7),
                                       ng_screen_offset(middle, -4 * way, 7)};
    ng_canvas_polygon(ui->canvas, corners, NG_COUNT(corners), ng_rgba(NG_INK, has_more ? 1 : 0.2));
}

double ng_palette_draw(ng_palette *palette, const ng_ui *ui, int scroll)
{
    const int32_t count = (int32_t)ui->frame->world->level->kinds.count;
    const int32_t chosen = ui->frame->state->tool.kind;
    const double room = ui->canvas->width - 2 * (NG_PANEL_MARGIN + INSET);
    const double arrow = count * TILE > room ? ARROW : 0;
    const int32_t shown = (int32_t)ng_clamp(floor((room - 2 * arrow) / TILE), 1, count);
    if (chosen != palette->last_chosen)
        palette->first = (int32_t)ng_clamp(palette->first, chosen - shown + 1, chosen);
    palette->last_chosen = chosen;
    palette->first = (int32_t)ng_clamp(palette->first + scroll * SCROLL_STEP, 0, count - shown);

    const double width = shown * TILE + 2 * (arrow + INSET);
    const ng_rect panel = {round((ui->canvas->width - width) / 2),
                           ui->canvas->height - NG_PANEL_MARGIN - TILE - 2 * INSET, width, TILE + 2 * INSET};
    const ng_screen_point start = {panel.left + INSET + arrow, panel.top + INSET};
    ng_ui_panel(ui, panel);
    for (int32_t i = 0; i < shown; i++)
        draw_tile(ui, (ng_rect){start.x + i * TILE, start.y, TILE, TILE}, palette->first + i);
    if (arrow > 0) {
        draw_arrow(ui, (ng_rect){start.x - ARROW, start.y, ARROW, TILE}, -1, palette->first > 0);
        draw_arrow(ui, (ng_rect){start.x + shown * TILE, start.y, ARROW, TILE}, 1,
                   palette->first + shown < count);
    }
    return panel.top;
}

void ng_palette_draw_search(const ng_ui *ui, double bottom)
{
    const ng_search *search = &ui->frame->state->search;
    const ng_level *level = ui->frame->world->level;
    const ng_search_results results = ng_search_run(search, level);
    const double height = (results.count + 1) * RESULT + 2 * INSET;
    const ng_rect panel = {round((ui->canvas->width - SEARCH_WIDTH) / 2), bottom - height, SEARCH_WIDTH,
                           height};
    ng_ui_panel(ui, panel);
    ng_rect row = {panel.left + INSET, panel.top + INSET, SEARCH_WIDTH - 2 * INSET, RESULT};
    for (int i = 0; i < results.count; i++) {
        ng_ui_button_area(ui, row, (ng_ui_action){NG_UI_KIND, results.kinds[i]}, i == results.chosen);
        ng_canvas_thumbnail(ui->canvas, (ng_rect){row.left + INSET, row.top, RESULT, RESULT},
                            results.kinds[i]);
        ng_canvas_text(
            ui->canvas, (ng_screen_point){row.left + RESULT + 3 * INSET, row.top + RESULT / 2},
            ng_ui_fit(ui, level->kinds.items[results.kinds[i]].name.text, row.width - 2 * RESULT).text,
            ng_rgba(i == results.chosen ? NG_PANEL : NG_INK, 1));
        row.top += RESULT;
    }
    char text[128];
    SDL_snprintf(text, sizeof(text), "Find: %s|", search->text.text);
    const ng_screen_point start = {row.left + 2 * INSET, row.top + RESULT / 2};
    const double used = ng_canvas_text(ui->canvas, start, text, ng_rgba(NG_ACCENT, 1));
    SDL_snprintf(text, sizeof(text), results.count > 0 ? "%zu more" : "no match", results.more);
    if (results.more > 0 || results.count == 0)
        ng_canvas_text(ui->canvas, ng_screen_offset(start, used + 12, 0), text, ng_rgba(NG_DIM_INK, 1));
}
