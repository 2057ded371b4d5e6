#include "client/ui/inspector/parent_row.h"

#include "shared/sim/keys/entity_list.h"
#include "shared/sim/parents/hierarchy.h"

#include <stdio.h>

static void draw_parent(const ng_ui *ui, const ng_prop *parent)
{
    const ng_world *world = ui->frame->world;
    const ng_name name = ng_name_from(ng_prop_class(world->level, &world->blobs, parent));
    if (ng_gui_item((ng_row){"Parent", name.text, NG_DIM_INK, NG_INK}, false).is_clicked)
        ng_ui_ask_with_ids(ui, (ng_ui_action){NG_UI_SELECT, NG_CHOICE_REPLACE}, (ng_ids){&parent->id, 1});
    ng_gui_tooltip("Click to select it");
}

void ng_parent_row_draw(const ng_ui *ui, const ng_widget *widget)
{
    const ng_world *world = ui->frame->world;
    const ng_prop *parent = ng_world_parent(world, ng_world_prop(world, widget->lead));
    bool has_one_parent = parent != NULL;
    bool has_any_parent = false;
    bool can_attach = true;
    for (size_t i = 0; i < widget->count; i++) {
        const ng_prop *prop = ng_world_prop(world, widget->targets[i]);
        has_one_parent = has_one_parent && ng_world_parent(world, prop) == parent;
        has_any_parent = has_any_parent || ng_world_parent(world, prop) != NULL;
        can_attach = can_attach && ng_prop_can_be_child(prop);
    }
    if (has_one_parent)
        draw_parent(ui, parent);
    else if (has_any_parent)
        ng_gui_row((ng_row){"Parent", "mixed", NG_DIM_INK, NG_DIM_INK});
    if (widget->descendants > 0) {
        char count[24];
        snprintf(count, sizeof(count), "%zu", widget->descendants);
        ng_gui_row((ng_row){"Attached to it", count, NG_DIM_INK, NG_INK});
    }
    const ng_button buttons[] = {{"Attach", {NG_UI_ATTACH, 0}, ui->frame->state->is_attaching},
                                 {"Detach", {NG_UI_ACT, NG_ACTION_DETACH}, false}};
    if (can_attach)
        ng_ui_buttons(ui, buttons, 1 + (size_t)has_any_parent, NG_GUI_RAISED);
}
