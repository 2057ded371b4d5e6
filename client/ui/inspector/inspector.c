#include "client/ui/inspector/inspector.h"

#include "client/ui/inspector/bone_rows.h"
#include "client/ui/inspector/brush_rows.h"
#include "client/ui/inspector/class_row.h"
#include "client/ui/inspector/key_rows.h"
#include "client/ui/inspector/output_rows.h"
#include "client/ui/inspector/parent_row.h"
#include "client/ui/inspector/pose_rows.h"
#include "shared/sim/keys/entity_list.h"
#include "shared/sim/place/ghost.h"

#include <stdio.h>

static void draw_ghost(const ng_ui *ui)
{
    const ng_frame *frame = ui->frame;
    const ng_tool tool = frame->state->tool;
    const ng_prop prop = ng_ghost_prop(frame->world, frame->self, frame->self->status.ghost);
    const ng_button buttons[] = {
        {"Mid-air", {NG_UI_SWITCH, NG_SWITCH_MID_AIR}, ng_tool_has(tool, NG_SWITCH_MID_AIR)},
        {"Tilt to slopes", {NG_UI_SWITCH, NG_SWITCH_TILT}, ng_tool_has(tool, NG_SWITCH_TILT)},
        {"Mount on walls", {NG_UI_SWITCH, NG_SWITCH_MOUNT}, ng_tool_has(tool, NG_SWITCH_MOUNT)}};
    char reach[16];
    snprintf(reach, sizeof(reach), "%d", frame->controls.input.tool.reach);
    ng_gui_row((ng_row){ng_is_carrying(frame->self) ? "Carrying" : "Placing",
                        ng_prop_kind(frame->world->level, &prop)->name.text, NG_DIM_INK, NG_ACCENT});
    ng_triple_row_draw("Position", ng_point_vector(prop.pose.position), "");
    ng_triple_row_draw("Rotation", ng_rotation_angles(prop.pose.rotation), "\u00B0");
    ng_gui_row((ng_row){"Reach", reach, NG_DIM_INK, NG_INK});
    ng_ui_buttons(ui, buttons, NG_COUNT(buttons), NG_GUI_RAISED);
}

static void add_count(ng_buffer *text, size_t count, size_t left, const char *one, const char *many)
{
    if (count > 0)
        ng_buffer_print(text, "%s%zu %s",
                        text->count == 0 ? ""
                        : left > 0       ? ", "
                                         : " and ",
                        count, count == 1 ? one : many);
}

static void draw_title(const ng_ui *ui, const ng_selection_summary *summary, const ng_widget *widget)
{
    const ng_world *world = ui->frame->world;
    const size_t entities = summary->entity_count;
    const size_t brushes = summary->brushes.count;
    const size_t props = widget->count - entities - brushes;
    ng_buffer text = {0};
    if (widget->count == 1) {
        ng_buffer_print(
            &text, "%s",
            ng_name_from(ng_prop_class(world->level, &world->blobs, ng_world_prop(world, widget->lead)))
                .text);
    } else {
        add_count(&text, brushes, entities + props, "brush", "brushes");
        add_count(&text, entities, props, "entity", "entities");
        add_count(&text, props, 0, "prop", "props");
    }
    if (widget->count > 1 || entities == 0 || widget->freedom == NG_FIXED)
        ng_gui_row((ng_row){"Selected", text.items, NG_DIM_INK, NG_ACCENT});
    free(text.items);
}

static void draw_buttons(const ng_ui *ui, const ng_selection_summary *summary, const ng_widget *widget)
{
    const ng_button buttons[] = {{"Duplicate", {NG_UI_ACT, NG_ACTION_DUPLICATE}, false},
                                 {"Drop", {NG_UI_ACT, NG_ACTION_DROP}, false},
                                 {"Delete", {NG_UI_ACT, NG_ACTION_DELETE}, false},
                                 {"Focus", {NG_UI_FOCUS, 0}, false},
                                 {"Pick up", {NG_UI_PICK_UP, 0}, false},
                                 {"Link", {NG_UI_LINK, 0}, ui->frame->state->link_key.text[0] != '\0'},
                                 {"To the world", {NG_UI_TO_WORLD, 0}, false}};
    const bool has_only_brushes = summary->brush_entity_count + summary->brushes.count == widget->count;
    const bool has_members = summary->brush_entity_count > 0 || ng_id_is_set(summary->brushes.entity) ||
                             summary->brushes.has_mixed_entities;
    ng_button offered[NG_COUNT(buttons)];
    size_t count = 0;
    for (size_t i = 0; i < NG_COUNT(buttons); i++) {
        const bool picks_up = buttons[i].ui_action.type == NG_UI_PICK_UP;
        const bool drops = buttons[i].ui_action.argument == NG_ACTION_DROP;
        const bool links = buttons[i].ui_action.type == NG_UI_LINK;
        const bool regroups = buttons[i].ui_action.type == NG_UI_TO_WORLD;
        if (!((picks_up || drops) && has_only_brushes) && !(picks_up && widget->count > 1) &&
            !(links && summary->entity_count == 0) && !(regroups && !has_members))
            offered[count++] = buttons[i];
    }
    ng_ui_buttons(ui, offered, count, NG_GUI_RAISED);
}

static void draw_selection(const ng_ui *ui, const ng_selection_summary *summary, const ng_widget *widget)
{
    ng_gui_push_id(summary->digest); // what was typed for one selection is never given to the next
    draw_title(ui, summary, widget);
    if (widget->freedom != NG_FIXED) {
        if (summary->entity_count > 0)
            ng_class_row_draw(ui, summary);
        ng_pose_rows_draw(ui, summary, widget->freedom);
        if (summary->brushes.count > 0 || ui->frame->state->brushes.is_on)
            ng_brush_rows_draw(ui, &summary->brushes);
        draw_buttons(ui, summary, widget);
        ng_parent_row_draw(ui, widget);
        ng_bone_rows_draw(ui, widget);
    }
    if (summary->outputs.classes.count > 0) {
        ng_gui_separator();
        ng_output_rows_draw(ui, &summary->outputs);
    }
    if (summary->entity_count > 0) {
        ng_gui_separator();
        ng_key_rows_draw(ui, summary);
    }
    ng_gui_pop_id();
}

void ng_inspector_draw(const ng_ui *ui, const ng_selection_summary *summary, ng_rect room)
{
    const ng_widget *widget = ng_world_widget(ui->frame->world, ui->frame->self->number);
    if (!ng_has_ghost(ui->frame->self) && widget == NULL)
        return;
    ng_gui_begin_panel(&(ng_gui_panel){"inspector", room, .fills_width = true});
    if (ng_has_ghost(ui->frame->self))
        draw_ghost(ui);
    else
        draw_selection(ui, summary, widget);
    ng_gui_end_panel();
}
