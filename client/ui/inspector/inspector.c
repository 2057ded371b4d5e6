#include "client/ui/inspector/inspector.h"

#include "shared/sim/events/hold.h"
#include "shared/sim/place/ghost.h"

#include <stdio.h>

/// The text ends without trailing zeros, and never shows -0.
static ng_sentence triple(ng_dvec values, double precision, const char *unit)
{
    ng_sentence text;
    for (int i = 0; i < 3; i++)
        values.axis[i] = round(values.axis[i] * precision) / precision + 0.0;
    snprintf(text.text, sizeof(text.text), "%.8g%s   %.8g%s   %.8g%s", values.x, unit, values.y, unit,
             values.z, unit);
    return text;
}

static ng_row value_row(const char *name, const char *value)
{
    return (ng_row){name, value, NG_DIM_INK, NG_INK};
}

static void draw_panel(const ng_ui *ui, ng_rect room, const ng_row *rows, size_t row_count,
                       const ng_button *buttons, size_t button_count)
{
    ng_gui_begin_panel(&(ng_gui_panel){"inspector", room, .fills_width = true});
    for (size_t i = 0; i < row_count; i++)
        ng_gui_row(rows[i]);
    ng_ui_buttons(ui, buttons, button_count, NG_GUI_RAISED);
    ng_gui_end_panel();
}

static void draw_ghost(const ng_ui *ui, ng_rect room)
{
    const ng_frame *frame = ui->frame;
    const ng_tool tool = frame->state->tool;
    const ng_prop prop = ng_ghost_prop(frame->world, frame->self, frame->self->status.ghost);
    const ng_sentence position = triple(ng_point_vector(prop.pose.position), 100, "");
    const ng_sentence rotation = triple(ng_rotation_angles(prop.pose.rotation), 10, "\u00B0");
    char reach[16];
    snprintf(reach, sizeof(reach), "%d", frame->controls.input.tool.reach);
    const ng_row rows[] = {{ng_is_carrying(frame->self) ? "Carrying" : "Placing",
                            ng_prop_kind(frame->world->level, &prop)->name.text, NG_DIM_INK, NG_ACCENT},
                           value_row("Position", position.text),
                           value_row("Rotation", rotation.text),
                           value_row("Reach", reach)};
    const ng_button buttons[] = {
        {"Mid-air", {NG_UI_SWITCH, NG_SWITCH_MID_AIR}, ng_tool_has(tool, NG_SWITCH_MID_AIR)},
        {"Tilt to slopes", {NG_UI_SWITCH, NG_SWITCH_TILT}, ng_tool_has(tool, NG_SWITCH_TILT)},
        {"Mount on walls", {NG_UI_SWITCH, NG_SWITCH_MOUNT}, ng_tool_has(tool, NG_SWITCH_MOUNT)}};
    draw_panel(ui, room, rows, NG_COUNT(rows), buttons, NG_COUNT(buttons));
}

static void draw_selection(const ng_ui *ui, const ng_selection_summary *summary, ng_rect room,
                           const ng_widget *widget)
{
    const ng_frame *frame = ui->frame;
    const ng_prop lead = ng_world_live(frame->world, ng_world_prop(frame->world, widget->lead));
    const ng_kind *kind = ng_prop_kind(frame->world->level, &lead);
    const bool is_group = widget->count > 1;
    const bool is_moving = ng_is_dragging(frame->self) && !ng_id_is_set(frame->self->control);
    const ng_point pivot = is_moving ? ng_hold_pivot(frame->self) : widget->gizmo_frame.pivot;
    const ng_dvec scale = ng_growth_scale(lead.pose.growth);
    const ng_sentence texts[] = {triple(ng_point_vector(is_group ? pivot : lead.pose.position), 100, ""),
                                 triple(summary->size, 100, ""),
                                 triple(ng_rotation_angles(lead.pose.rotation), 10, "\u00B0"),
                                 triple(scale, 1000, "")};
    char count[32];
    snprintf(count, sizeof(count), "%zu props", widget->count);
    const ng_row rows[] = {{"Selected", is_group ? count : kind->name.text, NG_DIM_INK, NG_ACCENT},
                           value_row(is_group ? "Pivot" : "Position", texts[0].text),
                           value_row("Size", texts[1].text),
                           value_row("Rotation", texts[2].text),
                           value_row("Scale", texts[3].text)};
    const ng_button buttons[] = {{"Duplicate", {NG_UI_ACT, NG_ACTION_DUPLICATE}, false},
                                 {"Drop", {NG_UI_ACT, NG_ACTION_DROP}, false},
                                 {"Delete", {NG_UI_ACT, NG_ACTION_DELETE}, false},
                                 {"Focus", {NG_UI_FOCUS, 0}, false},
                                 {"Pick up", {NG_UI_PICK_UP, 0}, false}};
    draw_panel(ui, room, rows, is_group ? 3 : NG_COUNT(rows), buttons, NG_COUNT(buttons) - is_group);
}

void ng_inspector_draw(const ng_ui *ui, const ng_selection_summary *summary, ng_rect room)
{
    const ng_widget *widget = ng_world_widget(ui->frame->world, ui->frame->self->number);
    if (ng_has_ghost(ui->frame->self))
        draw_ghost(ui, room);
    else if (widget != NULL)
        draw_selection(ui, summary, room, widget);
}
