#include "client/render/gizmos/skeletons.h"

#include "shared/sim/events/bone_drag.h"
#include "shared/sim/world/filter.h"

#define BONE_COLOUR 0xD8E6F5

// On the screen.
#define DOT_RADIUS 3.0
#define BONE_WIDTH 2.0
#define EDGE_WIDTH 1.2
#define LABEL_GAP 24.0

/// All zero is not drawn.
typedef struct joint_look {
    uint32_t colour;
    double boldness;
} joint_look;

static joint_look look_of(const ng_frame *frame, const ng_prop *model, uint32_t joint, bool is_selected)
{
    const ng_player *self = frame->self;
    const uint32_t holder = ng_joint_holder(frame->world, 0, model, joint);
    if (holder != 0)
        return (joint_look){holder == self->number ? NG_ACCENT : ng_player_colour(holder), 1.7};
    if (frame->hovered_joint.joint == joint && ng_id_equal(frame->hovered_joint.model, model->id))
        return (joint_look){0xFFFFFF, 1.9};
    if (self->status.bone == joint && ng_posed_model(frame->world, self) == model)
        return (joint_look){NG_ACCENT, 1.7};
    return (joint_look){BONE_COLOUR, is_selected ? 1 : 0};
}

/// With a margin, it is the dark edge that keeps the skeleton in sight on a pale model.
static void draw_layer(ng_canvas *canvas, const ng_shown_skeleton *shown, const joint_look *looks,
                       double margin)
{
    const ng_colour dark = ng_rgba(NG_PANEL, 0.75);
    for (uint32_t i = 0; i < shown->skeleton->bones.count; i++) {
        const uint32_t above = shown->skeleton->bones.items[i].joint_above;
        if (ng_shown_skeleton_has_line(shown, i) && looks[above].boldness > 0)
            ng_canvas_line(canvas, shown->points[above], shown->points[i],
                           BONE_WIDTH * looks[above].boldness + 2 * margin,
                           margin > 0 ? dark : ng_rgba(looks[above].colour, 0.9));
    }
    for (uint32_t i = 0; i < shown->skeleton->bones.count; i++)
        if (shown->is_in_front[i] && looks[i].boldness > 0)
            ng_canvas_dot(canvas, shown->points[i], DOT_RADIUS * looks[i].boldness + margin,
                          margin > 0 ? dark : ng_rgba(looks[i].colour, 1));
}

static void draw_skeleton(ng_canvas *canvas, const ng_frame *frame, const ng_prop *model, bool is_selected)
{
    ng_shown_skeleton shown;
    ng_shown_skeleton_find(frame->scene, &frame->camera, model, &shown);
    joint_look looks[NG_MAX_BONES] = {0};
    for (uint32_t i = 0; i < shown.skeleton->bones.count; i++)
        if (shown.skeleton->bones.items[i].is_joint)
            looks[i] = look_of(frame, model, i, is_selected);
    draw_layer(canvas, &shown, looks, EDGE_WIDTH);
    draw_layer(canvas, &shown, looks, 0);
    if (ng_id_equal(frame->hovered_joint.model, model->id))
        ng_canvas_label(canvas, ng_screen_offset(ng_editor_state_aim(frame->state), 0, -LABEL_GAP),
                        shown.skeleton->bones.items[frame->hovered_joint.joint].name.text, NG_INK, 1);
}

void ng_skeletons_draw(ng_canvas *canvas, const ng_frame *frame)
{
    const ng_prop *models[NG_MOST_SHOWN_SKELETONS];
    const bool shows = frame->activity != NG_WHEN_PLACING && ng_editor_state_shows_handles(frame->state);
    const size_t count = shows ? ng_models_with_shown_skeletons(frame->scene, models) : 0;
    for (size_t i = 0; i < frame->world->players.count; i++) {
        const ng_prop *model = ng_bone_drag_model(frame->world, ng_world_player_at(frame->world, i));
        if (model != NULL && !ng_world_hides(frame->world, model->id))
            draw_skeleton(canvas, frame, model, false);
    }
    for (size_t i = 0; i < count; i++)
        draw_skeleton(canvas, frame, models[i], true);
}
