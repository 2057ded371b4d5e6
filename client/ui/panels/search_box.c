#include "client/ui/panels/search_box.h"

#define INSET 4.0
#define RESULT 28.0
#define SEARCH_WIDTH 320.0

void ng_search_box_draw(const ng_ui *ui, double bottom)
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
