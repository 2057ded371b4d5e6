// Whole poses of the selected models: resetting, mirroring, copying, and a frame of an animation.
#include "shared/sim/edit/action.h"
#include "shared/sim/edit/pose_edit.h"
#include "shared/sim/events/bone_drag.h"

#include <string.h>

static ng_notice reset_all(const void *context, const ng_prop *model, const ng_skeleton *skeleton,
                           ng_bone_turns *turns)
{
    (void)context, (void)model;
    memset(turns->of, 0, skeleton->bones.count * sizeof(ng_rotation));
    return (ng_notice){0};
}

static void reset_pose(const ng_step_context *context, const ng_action *action, ng_prop *props, size_t count)
{
    (void)action;
    ng_step_pose(context, props, count, reset_all, NULL);
}

static ng_notice reset_one(const void *joint, const ng_prop *model, const ng_skeleton *skeleton,
                           ng_bone_turns *turns)
{
    (void)model, (void)skeleton;
    turns->of[*(const uint32_t *)joint] = (ng_rotation){0};
    return (ng_notice){0};
}

static void reset_bone(const ng_step_context *context, const ng_action *action, ng_prop *props, size_t count)
{
    (void)action;
    const ng_player player = ng_step_player(context);
    if (ng_posed_model(context->world, &player) != NULL)
        ng_step_pose(context, props, count, reset_one, &player.status.bone);
    else
        ng_step_refuse(context, NG_REFUSED_NO_BONE, 0);
}

static ng_notice mirror_turns(const void *context, const ng_prop *model, const ng_skeleton *skeleton,
                              ng_bone_turns *turns)
{
    (void)context, (void)model;
    ng_bone_turns_mirror(skeleton, turns);
    return (ng_notice){0};
}

static void mirror_pose(const ng_step_context *context, const ng_action *action, ng_prop *props, size_t count)
{
    (void)action;
    ng_step_pose(context, props, count, mirror_turns, NULL);
}

typedef struct pose_source {
    const ng_skeleton *skeleton;
    ng_blob data;
} pose_source;

static bool share_a_name(const ng_skeleton *a, const ng_skeleton *b)
{
    for (size_t i = 0, j = 0; i < a->keys.count && j < b->keys.count;) {
        if (a->keys.items[i].key == b->keys.items[j].key)
            return true;
        ++*(a->keys.items[i].key < b->keys.items[j].key ? &i : &j);
    }
    return false;
}

/// Between kinds, it goes by the names of the joints.
static ng_notice copy(const void *context, const ng_prop *model, const ng_skeleton *skeleton,
                      ng_bone_turns *turns)
{
    (void)model;
    const pose_source *source = context;
    ng_bone_turns_read(skeleton, source->data, turns);
    return (ng_notice){.reason = share_a_name(source->skeleton, skeleton) ? NG_REFUSED_NOTHING
                                                                          : NG_REFUSED_OTHER_SKELETON};
}

static void copy_pose(const ng_step_context *context, const ng_action *action, ng_prop *props, size_t count)
{
    (void)action;
    const ng_world *world = context->world;
    const ng_prop *lead = ng_world_prop(world, ng_world_widget(world, context->number)->lead);
    const pose_source source = {ng_prop_kind(world->level, lead)->skeleton,
                                ng_blobs_get(&world->blobs, lead->data)};
    size_t models = 0;
    for (size_t i = 0; i < count; i++)
        models += ng_prop_kind(world->level, &props[i])->skeleton != NULL;
    if (source.skeleton != NULL && models > 1)
        ng_step_pose(context, props, count, copy, &source);
    else
        ng_step_refuse(context, NG_REFUSED_NO_POSE_TO_COPY, 0);
}

static ng_notice take_frame(const void *context, const ng_prop *model, const ng_skeleton *skeleton,
                            ng_bone_turns *turns)
{
    (void)model;
    const ng_action *action = context;
    const ng_animation *animation = ng_skeleton_find_animation(skeleton, ng_action_text(action, 0));
    const uint32_t frame = (uint32_t)action->arguments.values[1];
    if (animation == NULL)
        return (ng_notice){.reason = NG_REFUSED_NO_SUCH_ANIMATION};
    if (frame >= animation->frame_count)
        return (ng_notice){.reason = NG_REFUSED_NO_SUCH_FRAME, .detail = animation->frame_count};
    ng_bone_turns_from_frame(animation, frame, turns);
    return (ng_notice){0};
}

static void pose_frame(const ng_step_context *context, const ng_action *action, ng_prop *props, size_t count)
{
    ng_step_pose(context, props, count, take_frame, action);
}

#define ON_POSES(verb, step) \
    .name = (verb), .target = NG_TARGET_SELECTION, .ignores_holders = true, .edit = (step)

const ng_action_ops ng_reset_pose_action = {ON_POSES("reset-pose", reset_pose), .keys = "Ctrl+R",
                                            .help = "reset a model's pose"};
const ng_action_ops ng_reset_bone_action = {ON_POSES("reset-bone", reset_bone), .keys = "Ctrl+Shift+R",
                                            .help = "reset the bone"};
const ng_action_ops ng_mirror_pose_action = {ON_POSES("mirror-pose", mirror_pose), .keys = "Shift+M",
                                             .help = "mirror the pose"};
const ng_action_ops ng_copy_pose_action = {ON_POSES("copy-pose", copy_pose), .keys = "Ctrl+Shift+C",
                                           .help = "copy the pose of the last selected"};

const ng_action_ops ng_pose_frame_action = {
    ON_POSES("pose-frame", pose_frame),
    .parameters = {{"ANIMATION", 0, 2 * sizeof(ng_name), true, .is_checked_by_step = true},
                   {"FRAME", .most = NG_MAX_ANIMATION_TURNS}},
};
