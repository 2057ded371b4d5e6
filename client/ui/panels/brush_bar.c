#include "client/ui/panels/brush_bar.h"

#include <stdio.h>

/// Each has the tooltip of the key that steps through them.
static void add_choices(const ng_ui *ui, const ng_button *choices, size_t count)
{
    for (size_t i = 0; i < count; i++) {
        ng_ui_buttons(ui, &choices[i], 1, NG_GUI_FLAT);
        ng_ui_offer(ui, false, (ng_ui_action){choices[i].ui_action.type, NG_NEXT_CHOICE});
        ng_gui_same_line();
    }
}

static void add_tools(ng_button_rows *rows, const ng_editor_state *state)
{
    static const struct {
        const char *label;
        ng_brush_tool tool;
    } tools[] = {{"Draw", NG_BRUSH_DRAW},       {"Faces", NG_BRUSH_FACES}, {"Extrude", NG_BRUSH_EXTRUDE},
                 {"Corners", NG_BRUSH_CORNERS}, {"Cut", NG_BRUSH_CUT},     {"Paint", NG_BRUSH_PAINT},
                 {"Align", NG_BRUSH_ALIGN}};
    ng_button buttons[NG_COUNT(tools)];
    for (size_t i = 0; i < NG_COUNT(tools); i++)
        buttons[i] = (ng_button){
            tools[i].label, {NG_UI_BRUSH_TOOL, (int32_t)tools[i].tool}, state->brushes.tool == tools[i].tool};
    ng_button_rows_add(rows, buttons, NG_COUNT(buttons));
}

static void add_wall_items(const ng_ui *ui)
{
    const int32_t wall = ui->frame->state->brushes.wall;
    ng_ui_menu_items(ui, &(ng_button){"As thick as the grid", {NG_UI_WALL, 0}, wall == 0}, 1);
    for (int32_t units = 1; units <= 64; units *= 2) {
        char label[24];
        snprintf(label, sizeof(label), "%d unit%s", units, ng_plural((uint64_t)units));
        const int32_t steps = units * NG_STEPS_PER_UNIT;
        ng_ui_menu_items(ui, &(ng_button){label, {NG_UI_WALL, steps}, wall == steps}, 1);
    }
}

static void add_mirror_items(const ng_ui *ui)
{
    static const char *const axes[][2] = {{"Along X", "0"}, {"Along Y", "1"}, {"Along Z", "2"}};
    const ng_button ways[] = {{"Left to right", {NG_UI_MIRROR, NG_MIRROR_ACROSS}, false},
                              {"Top to bottom", {NG_UI_MIRROR, NG_MIRROR_UPRIGHT}, false}};
    ng_ui_menu_items(ui, ways, NG_COUNT(ways));
    ng_gui_separator();
    for (size_t i = 0; i < NG_COUNT(axes); i++)
        if (ng_gui_menu_item(axes[i][0], NULL, false))
            ng_ui_command(ui, NG_ACTION_MIRROR, &axes[i][1]);
}

static void add_menu(const ng_ui *ui, const char *label, void (*add_items)(const ng_ui *ui), const char *tip)
{
    ng_gui_same_line();
    if (ng_gui_begin_menu(label)) {
        add_items(ui);
        ng_gui_end_popup();
    } else {
        ng_gui_tooltip(tip);
    }
}

static void add_commands(ng_button_rows *rows, const ng_editor_state *state)
{
    const int32_t wall = state->brushes.wall > 0 ? state->brushes.wall : state->tool.snap.distance;
    char thickness[24];
    snprintf(thickness, sizeof(thickness), "by %g", (double)wall / NG_STEPS_PER_UNIT);
    const ng_button buttons[] = {{"Make entity", {NG_UI_MAKE_ENTITY, 1}, false},
                                 {"Subtract", {NG_UI_SUBTRACT, 0}, false},
                                 {"Hollow", {NG_UI_HOLLOW, 0}, false},
                                 {.label = thickness},
                                 {.label = "Mirror"}};
    if (!ng_button_rows_begin(rows, "brush commands", ng_ui_bar_width(buttons, NG_COUNT(buttons))))
        return;
    ng_ui_buttons(rows->ui, buttons, 3, NG_GUI_FLAT);
    add_menu(rows->ui, thickness, add_wall_items, "how thick the walls of a hollowed brush are");
    add_menu(rows->ui, buttons[4].label, add_mirror_items, "mirror the selection");
    ng_gui_end_panel();
}

static void add_shapes(ng_button_rows *rows, const ng_primitive *primitive)
{
    char sides[24];
    snprintf(sides, sizeof(sides), "%d sides", primitive->sides);
    const ng_primitive_shape shape = primitive->shape;
    const ng_button buttons[] = {
        {"Box", {NG_UI_SHAPE, NG_PRIMITIVE_BOX}, shape == NG_PRIMITIVE_BOX},
        {"Wedge", {NG_UI_SHAPE, NG_PRIMITIVE_WEDGE}, shape == NG_PRIMITIVE_WEDGE},
        {"Cylinder", {NG_UI_SHAPE, NG_PRIMITIVE_CYLINDER}, shape == NG_PRIMITIVE_CYLINDER},
        {"-", {NG_UI_SIDES, -1}, false},
        {sides, {NG_UI_SIDES, 1}, false},
        {"+", {NG_UI_SIDES, 1}, false}};
    const size_t shapes = NG_PRIMITIVE_CYLINDER + 1;
    const size_t count = shape == NG_PRIMITIVE_CYLINDER ? NG_COUNT(buttons) : shapes;
    if (!ng_button_rows_begin(rows, "shapes", ng_ui_bar_width(buttons, count)))
        return;
    add_choices(rows->ui, buttons, shapes);
    ng_ui_buttons(rows->ui, buttons + shapes, count - shapes, NG_GUI_FLAT);
    ng_gui_end_panel();
}

static void add_kept_sides(ng_button_rows *rows, const ng_cut_tool *cut)
{
    const ng_button buttons[] = {{"Keep both", {NG_UI_KEPT_SIDE, NG_KEEP_BOTH}, cut->keeps == NG_KEEP_BOTH},
                                 {"Front", {NG_UI_KEPT_SIDE, NG_KEEP_FRONT}, cut->keeps == NG_KEEP_FRONT},
                                 {"Back", {NG_UI_KEPT_SIDE, NG_KEEP_BACK}, cut->keeps == NG_KEEP_BACK},
                                 {"Cut now", {NG_UI_APPLY, 0}, false}};
    if (!ng_button_rows_begin(rows, "kept sides", ng_ui_bar_width(buttons, NG_COUNT(buttons))))
        return;
    add_choices(rows->ui, buttons, NG_KEPT_SIDE_COUNT);
    ng_gui_begin_disabled(cut->count < 2);
    ng_ui_buttons(rows->ui, &buttons[NG_KEPT_SIDE_COUNT], 1, NG_GUI_RAISED);
    ng_gui_end_disabled();
    ng_gui_end_panel();
}

static const char *drag_status(const ng_player *self)
{
    switch (ng_part_grab_type(self->part)) {
    case NG_GRAB_FACE:
        return "Move the face, or type how far out it goes";
    case NG_GRAB_EXTRUDE:
        return "Pull out a new brush, or push in to split this one";
    case NG_GRAB_TEXTURE:
        return "Let go to keep the texture there. Ctrl switches snapping";
    default:
        return "Let go to keep it there, or type an exact value";
    }
}

static const char *draw_status(const ng_draw_tool *draw)
{
    if (draw->stage == NG_DRAW_IDLE)
        return "Drag a base on any surface, or on the ground";
    if (draw->stage == NG_DRAW_BASE)
        return "Go to the far corner of the base";
    return draw->is_head_on ? "Move up to raise it or down to sink it, and click. Or type the height"
                            : "Point at the height, out of the surface or into it, and click. Or type it";
}

static const char *cut_status(const ng_cut_tool *cut, bool has_selection)
{
    if (!has_selection)
        return "Click the brush to cut. Shift+click adds another";
    if (cut->count < 2)
        return cut->count == 0 ? "Click two or three points on the selection" : "Click a second point";
    return cut->count == 2 ? "Enter cuts. A third point tilts the plane"
                           : "Enter cuts. Drag a point to move it";
}

static const char *status_of(const ng_frame *frame)
{
    static const char *const texts[NG_BRUSH_TOOL_COUNT][2] = {
        [NG_BRUSH_SELECT] = {"Click a brush, or drag a box round several",
                             "Drag a handle. Shift+drag moves a face, and Ctrl+Shift+drag extrudes"},
        [NG_BRUSH_FACES] = {"Drag a face in or out", "Drag a face in or out, or a far one by its edge"},
        [NG_BRUSH_EXTRUDE] = {"Drag a face to pull a new brush out of it"},
        [NG_BRUSH_CORNERS] = {"Click a brush, to show its corners",
                              "Drag a corner, or the middle of an edge"},
        [NG_BRUSH_PAINT] = {"Click a face to paint it. Shift paints its brush, and Ctrl picks its texture"},
        [NG_BRUSH_PICK] = {"Click a face to take its texture"},
        [NG_BRUSH_ALIGN] = {"Click a face, to align its texture",
                            "Arrows shift the texture, the disc turns it and the stalks scale it"}};
    const ng_brush_tools *tools = &frame->state->brushes;
    const bool has_selection = frame->activity == NG_WHEN_SELECTED;
    if (frame->activity == NG_WHEN_DRAGGING)
        return drag_status(frame->self);
    if (frame->activity == NG_WHEN_PLACING || frame->activity == NG_WHEN_LINKING)
        return frame->activity == NG_WHEN_PLACING ? "Click to place it. Esc goes back to the brushes"
                                                  : "Click the entity to link to";
    if (ng_brush_tools_shift_grabs(tools, &frame->mouse))
        return frame->mouse.has_ctrl ? "Drag to extrude a new brush"
                                     : "Drag to move this face, or click to select";
    if (tools->tool == NG_BRUSH_DRAW)
        return draw_status(&tools->draw);
    if (tools->tool == NG_BRUSH_CUT)
        return cut_status(&tools->cut, has_selection);
    return texts[tools->tool][has_selection && texts[tools->tool][1] != NULL];
}

void ng_brush_bar_draw(ng_button_rows *rows)
{
    const ng_editor_state *state = rows->ui->frame->state;
    const ng_button textures[] = {
        {"Textures", {NG_UI_TEXTURES, 0}, state->shows_textures},
        {"Texture lock", {NG_UI_SWITCH, NG_SWITCH_UNLOCK}, !ng_tool_has(state->tool, NG_SWITCH_UNLOCK)}};
    add_tools(rows, state);
    add_commands(rows, state);
    ng_button_rows_add(rows, textures, NG_COUNT(textures));
}

void ng_brush_bar_draw_status(ng_button_rows *rows)
{
    const ng_editor_state *state = rows->ui->frame->state;
    ng_button_rows_break(rows);
    if (state->brushes.tool == NG_BRUSH_DRAW)
        add_shapes(rows, &state->brushes.draw.primitive);
    else if (state->brushes.tool == NG_BRUSH_CUT)
        add_kept_sides(rows, &state->brushes.cut);
    ng_button_rows_add_note(rows, status_of(rows->ui->frame));
}
