#include "shared/sim/edit/pose_edit.h"

#include "shared/sim/events/bone_drag.h"

static NG_LARGE_FRAME ng_notice pose_model(const ng_step_context *context, ng_prop *model, ng_poser *poser,
                                           const void *poser_context, ng_blobs *made)
{
    const ng_skeleton *skeleton = ng_prop_kind(context->world->level, model)->skeleton;
    ng_bone_turns before;
    ng_bone_turns after;
    ng_bone_turns_read(skeleton, ng_blobs_get(made, model->data), &before);
    ng_bone_turns_read(skeleton, ng_blobs_get(made, model->data), &after);
    ng_notice refusal = poser(poser_context, model, skeleton, &after);
    for (uint32_t i = 0; i < skeleton->bones.count && refusal.reason == NG_REFUSED_NOTHING; i++) {
        const uint32_t holder = ng_turn_equal(before.of[i], after.of[i])
                                    ? 0
                                    : ng_joint_holder(context->world, context->number, model, i);
        refusal = (ng_notice){.reason = holder != 0 ? NG_REFUSED_HELD : NG_REFUSED_NOTHING, .detail = holder};
    }
    if (refusal.reason == NG_REFUSED_NOTHING && !ng_bone_turns_write(skeleton, &after, made, &model->data))
        refusal.reason = NG_REFUSED_INVALID_EDIT;
    return refusal;
}

bool ng_step_pose(const ng_step_context *context, ng_prop *props, size_t count, ng_poser *poser,
                  const void *poser_context)
{
    ng_blobs made = {.outer = &context->world->blobs};
    ng_notice refusal = {0};
    size_t models = 0;
    size_t changed = 0;
    for (size_t i = 0; i < count && refusal.reason == NG_REFUSED_NOTHING; i++) {
        ng_prop model = props[i];
        if (ng_prop_kind(context->world->level, &model)->skeleton == NULL)
            continue;
        models++;
        refusal = pose_model(context, &model, poser, poser_context, &made);
        if (model.data != props[i].data)
            props[changed++] = model;
    }
    refusal.reason = models > 0 ? refusal.reason : NG_REFUSED_NO_SKELETON;
    if (refusal.reason != NG_REFUSED_NOTHING)
        ng_step_refuse(context, refusal.reason, refusal.detail);
    const bool is_done =
        refusal.reason == NG_REFUSED_NOTHING &&
        (changed == 0 || ng_step_edit(context, NG_EDIT_NEW, (ng_props){props, changed, &made}));
    ng_blobs_free(&made);
    return is_done;
}

typedef struct released_drag {
    const ng_world *world;
    const ng_player *holder;
} released_drag;

static ng_notice apply_drag(const void *context, const ng_prop *model, const ng_skeleton *skeleton,
                            ng_bone_turns *turns)
{
    (void)skeleton;
    const released_drag *drag = context;
    ng_bone_drag_apply(drag->world, drag->holder, model, turns);
    return (ng_notice){0};
}

bool ng_step_set_dragged_joints(const ng_step_context *context, const ng_player *holder)
{
    const ng_prop *model = ng_bone_drag_model(context->world, holder);
    if (model == NULL) {
        ng_step_refuse(context, NG_REFUSED_CHANGED, 0);
        return false;
    }
    ng_prop copy = *model;
    return ng_step_pose(context, &copy, 1, apply_drag, &(released_drag){context->world, holder});
}
