#include "client/ui/inspector/pose_rows.h"

#include "client/ui/inspector/numbers.h"

#include <stdio.h>

#define LABEL_WIDTH 56.0

typedef struct pose_row {
    const char *label, *help;
    ng_action_type command;
    double step, precision;
    int first_free_axis;
} pose_row;

/// Never -0.
static double rounded(double value, double precision)
{
    return round(value * precision) / precision + 0.0;
}

static void draw_row(const ng_ui *ui, const pose_row *row, const ng_triple_summary *triple)
{
    static const char *const axes[] = {"0", "1", "2"};
    ng_gui_push_id(row->command);
    ng_gui_next_cell();
    ng_gui_label(row->label, NG_DIM_INK);
    ng_gui_tooltip(row->help);
    for (int axis = 0; axis < 3; axis++) {
        ng_gui_next_cell();
        ng_gui_begin_disabled(axis < row->first_free_axis);
        const ng_gui_edit edit =
            triple->is_mixed[axis]
                ? ng_gui_text_field(&(ng_gui_field){axes[axis], "", .hint = "mixed"})
                : ng_gui_number_field(&(ng_gui_number){
                      axes[axis], rounded(triple->values.axis[axis], row->precision), .step = row->step});
        ng_gui_end_disabled();
        if (edit.is_committed && ng_ui_check_number(ui, row->label, edit.text))
            ng_ui_command(ui, row->command, (const char *[]){axes[axis], edit.text});
    }
    ng_gui_pop_id();
}

void ng_pose_rows_draw(const ng_ui *ui, const ng_selection_summary *summary, ng_freedom freedom)
{
    const pose_row rows[] = {
        {"Position", "X, Y and Z. Click to type, or drag.", NG_ACTION_SET_POSITION, 1, 1000, 0},
        {"Rotation", "Degrees round X, then Y, then Z", NG_ACTION_SET_ROTATION, 1, 100,
         freedom == NG_UPRIGHT ? 2 : 0},
        {"Scale", "Along its own X, Y and Z", NG_ACTION_SET_SCALE, 0.01, 10000, 0},
    };
    if (ng_gui_begin_table(
            "pose", (const double[]){LABEL_WIDTH, NG_GUI_STRETCH, NG_GUI_STRETCH, NG_GUI_STRETCH}, 4)) {
        draw_row(ui, &rows[0], &summary->position);
        draw_row(ui, &rows[1], &summary->rotation);
        if (freedom == NG_FREE)
            draw_row(ui, &rows[2], &summary->scale);
        ng_gui_end_table();
    }
    ng_triple_row_draw("Size", summary->size, "");
}

void ng_triple_row_draw(const char *label, ng_dvec values, const char *unit)
{
    char text[96];
    snprintf(text, sizeof(text), "%.8g%s   %.8g%s   %.8g%s", rounded(values.x, 100), unit,
             rounded(values.y, 100), unit, rounded(values.z, 100), unit);
    ng_gui_row((ng_row){label, text, NG_DIM_INK, NG_INK});
}
