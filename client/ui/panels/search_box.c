#include "client/ui/panels/search_box.h"

#include <stdio.h>

#define SEARCH_WIDTH 320.0
#define PICTURE 22.0

static void draw_result(const ng_ui *ui, int32_t kind, bool is_chosen)
{
    ng_gui_push_id((uint64_t)kind);
    ng_gui_image(ng_canvas_thumbnail(ui->canvas, kind), PICTURE);
    ng_gui_same_line();
    ng_gui_align_with_fields();
    const ng_row row = {ui->frame->world->level->kinds.items[kind].name.text, "", NG_INK, NG_INK};
    if (ng_gui_item(row, is_chosen).is_clicked)
        ng_ui_ask(ui, (ng_ui_action){NG_UI_KIND, kind});
    ng_gui_pop_id();
}

void ng_search_box_draw(const ng_ui *ui, ng_rect room)
{
    const ng_search *search = &ui->frame->state->search;
    const ng_search_results results = ng_search_run(search, ui->frame->world->level);
    room.left += round((room.width - SEARCH_WIDTH) / 2);
    room.width = SEARCH_WIDTH;
    ng_gui_begin_panel(&(ng_gui_panel){"search", room, {0, 1}, .fills_width = true});
    for (int i = 0; i < results.count; i++)
        draw_result(ui, results.kinds[i], i == results.chosen);
    char note[32];
    snprintf(note, sizeof(note), results.count > 0 ? "and %zu more" : "no match", results.more);
    if (results.more > 0 || results.count == 0)
        ng_gui_text(note, NG_DIM_INK);
    const ng_gui_edit edit =
        ng_gui_text_field(&(ng_gui_field){"find", search->text.text, "Find by name", .takes_focus = true});
    ng_gui_end_panel();

    const int32_t step = ng_gui_is_key_pressed(SDLK_DOWN) - ng_gui_is_key_pressed(SDLK_UP);
    if (edit.is_cancelled)
        ng_ui_ask(ui, (ng_ui_action){NG_UI_SEARCH, 0});
    else if (edit.is_entered && results.count > 0)
        ng_ui_ask(ui, (ng_ui_action){NG_UI_KIND, results.kinds[results.chosen]});
    else if (edit.is_changed)
        ng_ui_ask_with_text(ui, (ng_ui_action){NG_UI_SEARCH_FOR, 0}, edit.text);
    else if (step != 0)
        ng_ui_ask(ui, (ng_ui_action){NG_UI_SEARCH_CHOICE, step});
}
