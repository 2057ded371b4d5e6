#include "client/ui/panels/toolbar.h"

#include <stdio.h>

#define INSET 3.0
#define GAP 6.0

typedef struct layout {
    const ng_ui *ui;
    double right, bottom;
    ng_screen_point next;
} layout;

static void add_group(layout *bar, const ng_button *buttons, size_t count)
{
    const double width = ng_ui_buttons_width(bar->ui, buttons, count) + 2 * INSET;
    const double height = NG_PANEL_BUTTON + 2 * INSET;
    const bool wraps = bar->next.x > NG_PANEL_MARGIN && bar->next.x + width > bar->right;
    const ng_screen_point corner =
        wraps ? (ng_screen_point){NG_PANEL_MARGIN, bar->next.y + height + GAP} : bar->next;
    if (corner.x + width > bar->right || corner.y + height > bar->bottom)
        return;
    bar->next = corner;
    ng_ui_panel(bar->ui, (ng_rect){bar->next.x, bar->next.y, width, height});
    ng_ui_buttons(bar->ui, ng_screen_offset(bar->next, INSET, INSET), buttons, count);
    bar->next.x += width + GAP;
}

static void add_handles(layout *bar, const ng_editor_state *state)
{
    static const char *const labels[] = {"Select", "Move", "Rotate", "Scale"};
    ng_button buttons[NG_COUNT(labels)];
    for (ng_handle_set set = NG_HANDLES_BOTH; set <= NG_HANDLES_SCALE; set++)
        buttons[set] = (ng_button){labels[set],
                                   {NG_UI_HANDLES, (int32_t)set},
                                   state->tool.handles == set && state->tool.mode == NG_TOOL_SELECT};
    add_group(bar, buttons, NG_COUNT(buttons));
    add_group(
        bar,
        &(ng_button){"Local", {NG_UI_SWITCH, NG_SWITCH_LOCAL}, ng_tool_has(state->tool, NG_SWITCH_LOCAL)}, 1);
}

static void add_snapping(layout *bar, const ng_editor_state *state)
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
    add_group(bar, buttons, NG_COUNT(buttons));
}

double ng_toolbar_draw(const ng_ui *ui, double right, double bottom)
{
    const ng_editor_state *state = ui->frame->state;
    const ng_button history[] = {{"Export", {NG_UI_SAVE, 0}, false},
                                 {"Undo", {NG_UI_ACT, NG_ACTION_UNDO}, false},
                                 {"Redo", {NG_UI_ACT, NG_ACTION_REDO}, false}};
    const ng_button others[] = {{"Find a prop", {NG_UI_SEARCH, 0}, state->search.is_open},
                                {"First person", {NG_UI_FIRST_PERSON, 0}, state->is_first_person},
                                {"Help", {NG_UI_HELP, 0}, state->shows_help}};
    layout bar = {ui, right, bottom, {NG_PANEL_MARGIN, NG_PANEL_MARGIN}};
    add_handles(&bar, state);
    add_snapping(&bar, state);
    add_group(&bar, history, NG_COUNT(history));
    add_group(&bar, others, NG_COUNT(others));
    return bar.next.y + NG_PANEL_BUTTON + 2 * INSET + GAP;
}
