#include "client/ui/panels/problem_list.h"

#include "shared/sim/events/selection.h"
#include "shared/sim/keys/entity_list.h"

#include <stdio.h>

/// With no more than this, the panel is only as high as they need.
#define FEW 8

typedef struct listing {
    const ng_ui *ui;
    const ng_problem_list *problems;
} listing;

static void draw_row(const void *context, size_t index)
{
    const ng_ui *ui = ((const listing *)context)->ui;
    const ng_map_problem *problem = &((const listing *)context)->problems->items[index];
    const ng_world *world = ui->frame->world;
    const ng_name class =
        ng_name_from(ng_world_has(world, problem->entity)
                         ? ng_prop_class(world->level, &world->blobs, ng_world_prop(world, problem->entity))
                         : ng_text_of("(deleted)"));
    const ng_sentence brief = ng_problem_brief(problem);
    const bool is_selected = ng_is_selected(world, ui->frame->self->number, problem->entity);
    const ng_gui_click click =
        ng_gui_item((ng_row){class.text, brief.text, NG_INK, is_selected ? NG_INK : NG_BAD}, is_selected);
    if (ng_gui_is_hovered())
        ng_gui_tooltip(ng_problem_explain(problem, class.text).text);
    if (click.is_clicked)
        ng_ui_ask_with_ids(ui, (ng_ui_action){NG_UI_REVEAL, 0}, (ng_ids){&problem->entity, 1});
}

ng_name ng_problem_list_title(const ng_problem_list *problems)
{
    ng_name title = {"Problems"};
    if (problems->count > 0)
        snprintf(title.text, sizeof(title.text), "Problems: %zu", problems->count);
    return title;
}

ng_rect ng_problem_list_draw(const ng_ui *ui, const ng_problem_list *problems, ng_rect room)
{
    const bool scrolls = problems->count > FEW;
    char count[24] = "none";
    if (problems->count > 0)
        snprintf(count, sizeof(count), "%zu", problems->count);
    ng_gui_begin_panel(&(ng_gui_panel){"problems", room, .fills_width = true, .fills_height = scrolls});
    ng_gui_row((ng_row){"Problems", count, NG_DIM_INK, problems->count > 0 ? NG_BAD : NG_GOOD});
    if (scrolls)
        ng_gui_begin_scroll("rows", 0);
    ng_gui_list(problems->count, draw_row, &(listing){ui, problems});
    if (scrolls)
        ng_gui_end_scroll(false);
    return ng_gui_end_panel();
}
