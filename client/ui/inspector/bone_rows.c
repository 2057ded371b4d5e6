#include "client/ui/inspector/bone_rows.h"

#include "client/ui/inspector/numbers.h"
#include "shared/sim/events/bone_drag.h"

#include <inttypes.h>
#include <stdio.h>

#define WHOLE_MODEL "the whole model"
#define LABEL_WIDTH 56.0
#define FRAME_WIDTH 64.0
#define INDENT 8.0
#define DEEPEST_INDENT 10
#define FRAMES_PER_UNIT 0.2 // that the mouse is dragged

typedef struct model_rows {
    const ng_ui *ui;
    const ng_prop *model;
    const ng_skeleton *skeleton;
    uint32_t chosen; // the joint that has the handles
} model_rows;

/// NG_ROOT_BONE stands for the whole model.
static void draw_joint(const model_rows *rows, uint32_t joint)
{
    const ng_world *world = rows->ui->frame->world;
    const ng_bone *bones = rows->skeleton->bones.items;
    const char *name = joint != NG_ROOT_BONE ? bones[joint].name.text : "";
    const uint32_t holder = ng_joint_holder(world, rows->ui->frame->self->number, rows->model, joint);
    const ng_row row = {joint != NG_ROOT_BONE ? name : WHOLE_MODEL,
                        holder != 0 ? ng_world_player(world, holder)->name.text : "", NG_INK,
                        ng_player_colour(holder)};
    int depth = 0;
    for (uint32_t above = joint; above != NG_ROOT_BONE && depth < DEEPEST_INDENT; depth++)
        above = bones[above].joint_above;
    ng_gui_push_id(joint);
    ng_gui_indent(INDENT * (depth + 1));
    if (ng_gui_item(row, joint == rows->chosen).is_clicked) {
        ng_ui_command(rows->ui, NG_ACTION_BONE, &name);
        ng_gui_close_popup();
    }
    ng_gui_indent(-INDENT * (depth + 1));
    ng_gui_pop_id();
}

static void draw_joints(const model_rows *rows)
{
    if (!ng_gui_begin_table("bone", (const double[]){LABEL_WIDTH, NG_GUI_STRETCH}, 2))
        return;
    ng_gui_next_cell();
    ng_gui_label("Bone", NG_DIM_INK);
    ng_gui_tooltip("What has the handles. Click a bone on the model to pose it; Escape goes back");
    ng_gui_next_cell();
    const bool is_whole = rows->chosen == NG_ROOT_BONE;
    if (ng_gui_begin_combo("joints",
                           is_whole ? WHOLE_MODEL : rows->skeleton->bones.items[rows->chosen].name.text,
                           is_whole ? NG_INK : NG_ACCENT)) {
        for (uint32_t i = 0; i < rows->skeleton->bones.count; i++)
            if (i == NG_ROOT_BONE || rows->skeleton->bones.items[i].is_joint)
                draw_joint(rows, i);
        ng_gui_end_popup();
    }
    ng_gui_end_table();
}

static void draw_buttons(const model_rows *rows, size_t selected)
{
    ng_button buttons[4];
    size_t count = 0;
    if (rows->chosen != NG_ROOT_BONE) {
        buttons[count++] = (ng_button){"Whole model", {NG_UI_ACT, NG_ACTION_BONE}, false};
        buttons[count++] = (ng_button){"Reset bone", {NG_UI_ACT, NG_ACTION_RESET_BONE}, false};
    } else if (selected > 1) {
        buttons[count++] = (ng_button){"Copy pose to the others", {NG_UI_ACT, NG_ACTION_COPY_POSE}, false};
    }
    buttons[count++] = (ng_button){"Reset pose", {NG_UI_ACT, NG_ACTION_RESET_POSE}, false};
    buttons[count++] = (ng_button){"Mirror pose", {NG_UI_ACT, NG_ACTION_MIRROR_POSE}, false};
    ng_ui_buttons(rows->ui, buttons, count, NG_GUI_RAISED);
}

static void ask_for_frame(const ng_ui *ui, const ng_animation *animation, double frame)
{
    char number[16];
    snprintf(number, sizeof(number), "%.0f", ng_clamp(round(frame), 0, animation->frame_count - 1) + 0.0);
    ng_ui_command(ui, NG_ACTION_POSE_FRAME, (const char *[]){animation->name.text, number});
}

/// Its field has the frame that the model is posed as, if there is one.
static void draw_animation(const ng_ui *ui, const ng_animation *animation, const ng_bone_turns *turns)
{
    uint32_t frame = 0;
    const bool is_current = ng_bone_turns_find_frame(animation, turns, &frame);
    char help[96];
    snprintf(help, sizeof(help), "Pose it as a frame from 0 to %" PRIu32 ". Click to type, or drag",
             animation->frame_count - 1);
    ng_gui_next_cell();
    ng_gui_align_with_fields();
    if (ng_gui_item((ng_row){animation->name.text, "", is_current ? NG_ACCENT : NG_INK, NG_INK}, false)
            .is_clicked)
        ask_for_frame(ui, animation, is_current ? (frame + 1) % animation->frame_count : 0);
    ng_gui_tooltip("Click for the first frame, and again for the next");
    ng_gui_next_cell();
    const ng_gui_edit edit =
        ng_gui_number_field(&(ng_gui_number){"frame", frame, FRAMES_PER_UNIT, .is_default = !is_current});
    ng_gui_tooltip(help);
    if (edit.is_committed && ng_ui_check_number(ui, "Frame", edit.text))
        ask_for_frame(ui, animation, SDL_atof(edit.text));
}

static void draw_animations(const model_rows *rows)
{
    if (rows->skeleton->animations.count == 0 || !ng_gui_section("Animations", true) ||
        !ng_gui_begin_table("animations", (const double[]){NG_GUI_STRETCH, FRAME_WIDTH}, 2))
        return;
    ng_bone_turns turns;
    ng_bone_turns_read(rows->skeleton, ng_blobs_get(&rows->ui->frame->world->blobs, rows->model->data),
                       &turns);
    for (size_t i = 0; i < rows->skeleton->animations.count; i++) {
        ng_gui_push_id(i);
        draw_animation(rows->ui, &rows->skeleton->animations.items[i], &turns);
        ng_gui_pop_id();
    }
    ng_gui_end_table();
}

void ng_bone_rows_draw(const ng_ui *ui, const ng_widget *widget)
{
    const ng_frame *frame = ui->frame;
    const ng_prop *lead = ng_world_prop(frame->world, widget->lead);
    const model_rows rows = {ui, lead, ng_prop_kind(frame->world->level, lead)->skeleton,
                             ng_posed_model(frame->world, frame->self) != NULL ? frame->self->status.bone
                                                                               : NG_ROOT_BONE};
    if (rows.skeleton == NULL)
        return;
    ng_gui_separator();
    ng_gui_push_id(NG_ACTION_BONE); // its buttons are numbered as those above are
    draw_joints(&rows);
    draw_buttons(&rows, widget->count);
    draw_animations(&rows);
    ng_gui_pop_id();
}
