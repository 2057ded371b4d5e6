#include "client/ui/panels/toolbar.h"

#include "client/ui/dialogs/file_menu.h"
#include "client/ui/panels/brush_bar.h"

#include <stdio.h>

static void add_view_items(const ng_ui *ui)
{
    const ng_projection projection = ui->frame->state->ortho.projection;
    const ng_filter *filter = ui->frame->world->filter;
    const ng_button projections[] = {
        {"Perspective", {NG_UI_PROJECTION, NG_PERSPECTIVE}, projection == NG_PERSPECTIVE},
        {"Top", {NG_UI_PROJECTION, NG_TOP}, projection == NG_TOP},
        {"Front", {NG_UI_PROJECTION, NG_FRONT}, projection == NG_FRONT},
        {"Side", {NG_UI_PROJECTION, NG_SIDE}, projection == NG_SIDE}};
    const ng_button filters[] = {
        {"Hide the selection", {NG_UI_HIDE, 1}, false},
        {"Show everything", {NG_UI_HIDE, 0}, false},
        {"Isolate the selection", {NG_UI_ISOLATE, 0}, filter != NULL && filter->is_isolating},
        {"Lock the selection", {NG_UI_LOCK, 1}, false},
        {"Unlock everything", {NG_UI_LOCK, 0}, false}};
    ng_ui_menu_items(ui, projections, NG_COUNT(projections));
    ng_gui_separator();
    ng_ui_menu_items(ui, filters, NG_COUNT(filters));
    ng_gui_separator();
}

static void add_link_items(const ng_ui *ui)
{
    static const char *const labels[NG_LINK_VIEW_COUNT] = {"All links", "The selection's links", "No links"};
    for (ng_link_view view = 0; view < NG_LINK_VIEW_COUNT; view++)
        ng_ui_menu_items(
            ui,
            &(ng_button){labels[view], {NG_UI_LINK_VIEW, (int32_t)view}, ui->frame->state->link_view == view},
            1);
    ng_gui_separator();
}

static void add_view_menu(const ng_ui *ui, const ng_button *panels, size_t count)
{
    const ng_button others[] = {
        {"First person", {NG_UI_FIRST_PERSON, 0}, ui->frame->state->is_first_person},
        {"Triggers and clips", {NG_UI_TOOL_BRUSHES, 0}, !ui->frame->state->hides_tool_brushes},
        {"Smooth textures", {NG_UI_SMOOTH_TEXTURES, 0}, ui->frame->state->has_smooth_textures},
        {"Larger panels", {NG_UI_ZOOM, 1}, false},
        {"Smaller panels", {NG_UI_ZOOM, -1}, false},
        {"Follow the display", {NG_UI_ZOOM, 0}, ui->frame->state->wanted_scale == 0}};
    ng_ui_menu_items(ui, panels, count);
    ng_gui_separator();
    add_view_items(ui);
    add_link_items(ui);
    ng_ui_menu_items(ui, others, NG_COUNT(others));
}

static void add_menus(ng_button_rows *bar, const ng_button *panels, size_t count)
{
    const ng_button titles[] = {{.label = "File"}, {.label = "View"}};
    const ng_button file[] = {{"Export", {NG_UI_SAVE, 0}, false},
                              {"Export the scene (.glb)", {NG_UI_EXPORT_SCENE, 0}, false},
                              {"Copy for a map editor", {NG_UI_COPY, 0}, false}};
    if (!ng_button_rows_begin(bar, "menus", ng_ui_bar_width(titles, NG_COUNT(titles))))
        return;
    if (ng_gui_begin_menu(titles[0].label)) {
        ng_file_menu_draw(bar->ui);
        ng_ui_menu_items(bar->ui, file, NG_COUNT(file));
        if (ng_gui_menu_item("Map settings (worldspawn)", NULL, false))
            ng_ui_command(bar->ui, NG_ACTION_SELECT_CLASS, (const char *[]){"worldspawn"});
        ng_gui_end_popup();
    }
    ng_gui_same_line();
    if (ng_gui_begin_menu(titles[1].label)) {
        add_view_menu(bar->ui, panels, count);
        ng_gui_end_popup();
    }
    ng_gui_end_panel();
}

static void add_handles(ng_button_rows *bar, const ng_editor_state *state)
{
    static const char *const labels[] = {"Select", "Move", "Rotate", "Scale"};
    ng_button buttons[NG_COUNT(labels)];
    for (ng_handle_set set = NG_HANDLES_BOTH; set <= NG_HANDLES_SCALE; set++)
        buttons[set] = (ng_button){labels[set],
                                   {NG_UI_HANDLES, (int32_t)set},
                                   state->tool.handles == set && ng_editor_state_shows_handles(state)};
    ng_button_rows_add(bar, buttons, NG_COUNT(buttons));
    ng_button_rows_add(
        bar,
        &(ng_button){"Local", {NG_UI_SWITCH, NG_SWITCH_LOCAL}, ng_tool_has(state->tool, NG_SWITCH_LOCAL)}, 1);
}

static void add_snapping(ng_button_rows *bar, const ng_editor_state *state)
{
    char steps[3][24];
    snprintf(steps[0], sizeof(steps[0]), "%g", (double)state->tool.snap.distance / NG_STEPS_PER_UNIT);
    snprintf(steps[1], sizeof(steps[1]), "%g\u00B0", ng_degrees(state->tool.snap.angle));
    snprintf(steps[2], sizeof(steps[2]), "%g%%", 100.0 * state->tool.snap.scale / NG_SCALE_ONE);
    const ng_button buttons[] = {
        {"Snap", {NG_UI_SNAP, 0}, state->snaps},
        {steps[0], {NG_UI_GRID, 1}, false},
        {steps[1], {NG_UI_ANGLE, 1}, false},
        {steps[2], {NG_UI_SCALE_STEP, 1}, false},
        {"Absolute", {NG_UI_SWITCH, NG_SWITCH_ABSOLUTE}, ng_tool_has(state->tool, NG_SWITCH_ABSOLUTE)},
    };
    ng_button_rows_add(bar, buttons, NG_COUNT(buttons));
}

double ng_toolbar_draw(const ng_ui *ui, const ng_button *panels, size_t count, const char *problems,
                       double right, double bottom)
{
    const ng_editor_state *state = ui->frame->state;
    const ng_button modes[] = {{"Brushes", {NG_UI_BRUSHES, 0}, state->brushes.is_on},
                               {"Walk", {NG_UI_WALK, 0}, ng_editor_state_is_walking(state)}};
    const ng_button history[] = {{"Undo", {NG_UI_ACT, NG_ACTION_UNDO}, false},
                                 {"Redo", {NG_UI_ACT, NG_ACTION_REDO}, false}};
    const ng_button others[] = {{"Find a prop", {NG_UI_SEARCH, 0}, state->search.is_open},
                                {"Help", {NG_UI_HELP, 0}, state->shows_help}};
    ng_button_rows bar = ng_button_rows_make(ui, right, bottom);
    add_menus(&bar, panels, count);
    ng_button_rows_add(&bar, modes, NG_COUNT(modes));
    add_handles(&bar, state);
    add_snapping(&bar, state);
    ng_button_rows_add(&bar, history, NG_COUNT(history));
    ng_button_rows_add(&bar, others, NG_COUNT(others));
    if (state->brushes.is_on)
        ng_brush_bar_draw(&bar);
    if (problems != NULL &&
        ng_button_rows_begin(&bar, "problems button", ng_ui_bar_width(&(ng_button){.label = problems}, 1))) {
        ng_ui_buttons(ui, &(ng_button){problems, {NG_UI_PROBLEMS, 0}, state->shows_problems}, 1, NG_GUI_FLAT);
        ng_gui_end_panel();
    }
    if (state->brushes.is_on)
        ng_brush_bar_draw_status(&bar);
    return ng_button_rows_end(&bar);
}
