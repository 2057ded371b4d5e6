#include "client/ui/panels/outliner.h"

#include "shared/sim/events/selection.h"
#include "shared/sim/keys/entity_list.h"

#include <stdio.h>

#define INDENT 10.0
#define DEEPEST_INDENT 12
#define TICK_WIDTH 18.0

typedef struct listing {
    const ng_ui *ui;
    const ng_outline *outline;
} listing;

static ng_gui_click draw_group(const ng_ui *ui, const ng_outline_group *group)
{
    char count[24];
    snprintf(count, sizeof(count), "%zu", group->count - (group->count > 0 && ng_id_is_set(group->head)));
    const uint32_t ink = group->hidden == group->count ? NG_DIM_INK : NG_INK;
    bool is_toggled = false;
    const ng_gui_click click =
        ng_gui_branch((ng_row){group->name.text, count, ink, NG_DIM_INK}, group->is_open,
                      ng_is_selected(ui->frame->world, ui->frame->self->number, group->head), &is_toggled);
    if (is_toggled)
        ng_ui_ask(ui, (ng_ui_action){NG_UI_OUTLINE_TOGGLE, group->key});
    return click;
}

/// Under its class, a prop goes by its name or else its position.
static ng_gui_click draw_member(const ng_ui *ui, ng_id id)
{
    const ng_world *world = ui->frame->world;
    const ng_prop *prop = ng_world_prop(world, id);
    const ng_dvec at = ng_point_vector(prop->pose.position);
    ng_name name = ng_name_from(ng_outline_name_of(world, prop));
    const ng_name class_name = ng_name_from(ng_prop_class(world->level, &world->blobs, prop));
    const uint32_t ink = ng_world_hides(world, id) ? NG_DIM_INK : NG_INK;
    const bool by_class = ui->frame->state->outline.grouping == NG_BY_CLASS;
    if (ng_prop_kind(world->level, prop)->freedom == NG_FIXED)
        name = by_class ? class_name : name;
    else if (name.text[0] == '\0' && by_class)
        snprintf(name.text, sizeof(name.text), "at %ld %ld %ld", lround(at.x), lround(at.y), lround(at.z));
    const ng_row row = {by_class ? name.text : class_name.text, by_class ? "" : name.text, ink, NG_DIM_INK};
    return ng_gui_item(row, ng_is_selected(world, ui->frame->self->number, id));
}

/// Returns whether it was clicked.
static bool draw_tick(uint32_t id, size_t ticked, size_t count, const char *tip)
{
    ng_gui_next_cell();
    ng_gui_push_id(id);
    const bool is_clicked = ng_gui_tick_box("", ticked == 0       ? NG_UNTICKED
                                                : ticked == count ? NG_TICKED
                                                                  : NG_TICK_MIXED);
    ng_gui_tooltip(tip);
    ng_gui_pop_id();
    return is_clicked;
}

static void ask_to_select(const ng_ui *ui, ng_ids ids, ng_gui_click click)
{
    const bool takes_out =
        ids.count == 1 && ng_is_selected(ui->frame->world, ui->frame->self->number, *ids.items);
    const ng_choice choice = !click.with_ctrl && !click.with_shift ? NG_CHOICE_REPLACE
                             : takes_out                           ? NG_CHOICE_REMOVE
                                                                   : NG_CHOICE_ADD;
    ng_ui_ask_with_ids(ui, (ng_ui_action){NG_UI_SELECT, (int32_t)choice}, ids);
    if (click.is_double)
        ng_ui_ask(ui, (ng_ui_action){NG_UI_FOCUS, 0});
}

/// For the row of one prop. Dragging a row that is selected takes the whole selection.
static void offer_attaching(const ng_ui *ui, ng_id id)
{
    const ng_world *world = ui->frame->world;
    const uint32_t self = ui->frame->self->number;
    uint64_t dragged = 0;
    if (ng_gui_drag_and_drop(ng_id_key(id), "Drop on its parent", &dragged)) {
        const ng_id pair[] = {ng_id_from_key(dragged), id};
        const size_t skipped = ng_is_selected(world, self, pair[0]);
        ng_ui_ask_with_ids(ui, (ng_ui_action){NG_UI_ATTACH, 0}, (ng_ids){pair + skipped, 2 - skipped});
    }
    if (!ng_gui_begin_context_menu("parent"))
        return;
    if (ng_gui_menu_item("Attach the selection to this", NULL, false))
        ng_ui_ask_with_ids(ui, (ng_ui_action){NG_UI_ATTACH, 0}, (ng_ids){&id, 1});
    if (ng_id_is_set(ng_world_prop(world, id)->parent) && ng_gui_menu_item("Detach this", NULL, false)) {
        if (!ng_is_selected(world, self, id))
            ng_ui_ask_with_ids(ui, (ng_ui_action){NG_UI_SELECT, NG_CHOICE_REPLACE}, (ng_ids){&id, 1});
        ng_ui_ask(ui, (ng_ui_action){NG_UI_ACT, NG_ACTION_DETACH});
    }
    ng_gui_end_popup();
}

static void draw_row(const void *context, size_t index)
{
    const ng_ui *ui = ((const listing *)context)->ui;
    const ng_outline *outline = ((const listing *)context)->outline;
    const ng_outline_row row = outline->rows.items[index];
    const ng_outline_group *group = &outline->groups.items[row.group];
    const ng_ids ids = ng_outline_row_ids(outline, row);
    const uint32_t flags = ng_filter_flags(ui->frame->world->filter, ids.items[0]);
    const size_t hidden = row.member != NULL ? (flags & NG_UNSEEN) != 0 : group->hidden;
    const size_t locked = row.member != NULL ? (flags & NG_LOCKED) != 0 : group->locked;
    if (!ng_gui_begin_table("row", (const double[]){NG_GUI_STRETCH, TICK_WIDTH, TICK_WIDTH}, 3))
        return;
    ng_gui_next_cell();
    const double indent =
        INDENT * (ng_min(group->depth, DEEPEST_INDENT) + (row.member != NULL ? 2.5 : 0)) + 0.5;
    ng_gui_indent(indent);
    const ng_gui_click click = row.member != NULL ? draw_member(ui, *row.member) : draw_group(ui, group);
    const ng_id own = row.member != NULL ? *row.member : group->head;
    if (ng_id_is_set(own))
        offer_attaching(ui, own);
    ng_gui_indent(-indent);
    if (click.is_clicked && ng_id_is_set(own) && ui->frame->state->is_attaching)
        ng_ui_ask_with_ids(ui, (ng_ui_action){NG_UI_ATTACH, 0}, (ng_ids){&own, 1});
    else if (click.is_clicked || click.is_double)
        ask_to_select(ui, ng_id_is_set(own) ? (ng_ids){&own, 1} : ids, click);
    if (draw_tick(1, ids.count - hidden, ids.count, "Shown"))
        ng_ui_ask_with_ids(ui, (ng_ui_action){NG_UI_HIDE, hidden == 0}, ids);
    if (draw_tick(2, locked, ids.count, "Locked"))
        ng_ui_ask_with_ids(ui, (ng_ui_action){NG_UI_LOCK, locked == 0}, ids);
    ng_gui_end_table();
}

ng_rect ng_outliner_draw(const ng_ui *ui, const ng_outline *outline, ng_rect room)
{
    const ng_outline_settings *settings = &ui->frame->state->outline;
    const ng_filter *filter = ui->frame->world->filter;
    const ng_button orders[] = {
        {"Classes", {NG_UI_OUTLINE_GROUPING, NG_BY_CLASS}, settings->grouping == NG_BY_CLASS},
        {"Layers", {NG_UI_OUTLINE_GROUPING, NG_BY_LAYER}, settings->grouping == NG_BY_LAYER},
        {"Parents", {NG_UI_OUTLINE_GROUPING, NG_BY_PARENT}, settings->grouping == NG_BY_PARENT},
        {"Isolate", {NG_UI_ISOLATE, 0}, filter != NULL && filter->is_isolating}};
    ng_gui_begin_panel(&(ng_gui_panel){"outliner", room, .fills_width = true, .fills_height = true});
    ng_ui_buttons(ui, orders, NG_COUNT(orders), NG_GUI_RAISED);
    const ng_gui_edit edit = ng_gui_text_field(
        &(ng_gui_field){"outline", settings->search.text, .hint = "Search classes and names"});
    if (edit.is_changed)
        ng_ui_ask_with_text(ui, (ng_ui_action){NG_UI_OUTLINE_SEARCH, 0}, edit.text);
    char total[48];
    snprintf(total, sizeof(total), "%zu %s", outline->ids.count,
             settings->search.text[0] ? "found" : "in all");
    ng_gui_row((ng_row){total, "show, lock", NG_DIM_INK, NG_DIM_INK});
    ng_gui_begin_scroll("rows", 0);
    ng_gui_list(outline->rows.count, draw_row, &(listing){ui, outline});
    ng_gui_end_scroll(false);
    return ng_gui_end_panel();
}
