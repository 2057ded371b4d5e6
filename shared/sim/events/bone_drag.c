#include "shared/sim/events/bone_drag.h"

#include "shared/skeleton/limb.h"
#include "shared/widget/apply.h"

static const ng_skeleton *skeleton_of(const ng_world *world, const ng_prop *prop)
{
    return prop != NULL ? ng_prop_kind(world->level, prop)->skeleton : NULL;
}

const ng_prop *ng_posed_model(const ng_world *world, const ng_player *player)
{
    const ng_widget *widget =
        player->status.bone != NG_ROOT_BONE ? ng_world_widget(world, player->number) : NULL;
    const ng_prop *lead = widget != NULL && widget->count == 1 ? ng_world_prop(world, widget->lead) : NULL;
    return ng_skeleton_has_joint(skeleton_of(world, lead), player->status.bone) ? lead : NULL;
}

static NG_LARGE_FRAME ng_gizmo_frame frame_on_joint(const ng_world *world, const ng_prop *model,
                                                    uint32_t joint)
{
    const ng_skeleton *skeleton = skeleton_of(world, model);
    ng_bone_turns turns;
    ng_bone_turns_read(skeleton, ng_blobs_get(&world->blobs, model->data), &turns);
    const ng_affine frame = ng_bone_frame_find(skeleton, &turns, joint);
    const ng_affine to_world = ng_pose_affine(model->pose);
    return (ng_gizmo_frame){ng_point_from(ng_affine_point(&to_world, frame.to)),
                            ng_quat_to_rotation(ng_quat_times(ng_quat_from_rotation(model->pose.rotation),
                                                              ng_quat_from_axes(&frame.linear)))};
}

static ng_widget_motion motion_of(ng_handle handle)
{
    return ng_handle_describe(handle)->kind->motion;
}

/// A joint cannot be scaled, nor pulled if it has none above it.
static void offer_joint_handles(ng_handle_set set, const ng_bone *joint, ng_handle_list *list)
{
    const bool can_pull = joint->joint_above != NG_ROOT_BONE;
    const bool is_suited = set == NG_HANDLES_ROTATE || (set == NG_HANDLES_MOVE && can_pull);
    ng_handle_list all;
    ng_handles_offered(is_suited ? set : NG_HANDLES_BOTH, &(ng_widget){.freedom = NG_FREE}, &all);
    for (size_t i = 0; i < all.count; i++) {
        if (can_pull || motion_of(all.ids[i]) == NG_WIDGET_TURNS) {
            list->ids[list->count] = all.ids[i];
            list->handles[list->count++] = all.handles[i];
        }
    }
}

ng_selection_gizmo ng_selection_gizmo_of(const ng_world *world, const ng_player *player, ng_handle_set set)
{
    const ng_widget *widget = ng_world_widget(world, player->number);
    const ng_prop *model = ng_posed_model(world, player);
    const uint32_t joint = player->status.bone;
    ng_selection_gizmo gizmo = {0};
    if (model != NULL) {
        gizmo.frame = frame_on_joint(world, model, joint);
        gizmo.part = ng_bone_part(joint);
        offer_joint_handles(set, &skeleton_of(world, model)->bones.items[joint], &gizmo.list);
    } else if (widget != NULL) {
        gizmo.frame = widget->gizmo_frame;
        ng_handles_offered(set, widget, &gizmo.list);
    }
    return gizmo;
}

size_t ng_held_joints(const ng_skeleton *skeleton, uint32_t joint, ng_handle handle,
                      uint32_t joints[NG_LIMB_JOINTS])
{
    if (!ng_skeleton_has_joint(skeleton, joint) || handle == NG_HANDLE_NONE ||
        handle > NG_HANDLE_LAST_OF_SELECTION)
        return 0;
    const size_t most = motion_of(handle) == NG_WIDGET_SLIDES ? NG_LIMB_JOINTS : 1;
    size_t count = 0;
    for (; count < most && joint != NG_ROOT_BONE; joint = skeleton->bones.items[joint].joint_above)
        joints[count++] = joint;
    return count;
}

static bool drags_joint_of(const ng_player *player, const ng_prop *prop)
{
    return ng_is_dragging_bone(player) && ng_id_equal(player->control, prop->id);
}

uint32_t ng_joint_holder(const ng_world *world, uint32_t player, const ng_prop *prop, uint32_t joint)
{
    uint32_t holder = 0;
    for (size_t i = 0; i < world->players.count; i++) {
        const ng_player *other = ng_world_player_at(world, i);
        if (!drags_joint_of(other, prop) || other->number == player ||
            (holder != 0 && holder < other->number))
            continue;
        uint32_t held[NG_LIMB_JOINTS];
        const size_t count =
            ng_held_joints(skeleton_of(world, prop), ng_part_index(other->part), other->hold.handle, held);
        for (size_t j = 0; j < count; j++)
            holder = held[j] == joint ? other->number : holder;
    }
    return holder;
}

uint32_t ng_limb_holder(const ng_world *world, uint32_t player, ng_pick pick)
{
    const ng_prop *prop = ng_world_prop(world, pick.prop);
    uint32_t joints[NG_LIMB_JOINTS];
    const size_t count =
        ng_held_joints(skeleton_of(world, prop), ng_part_index(pick.part), pick.handle, joints);
    uint32_t holder = 0;
    for (size_t i = 0; i < count && holder == 0; i++)
        holder = ng_joint_holder(world, player, prop, joints[i]);
    return holder;
}

const ng_prop *ng_bone_drag_model(const ng_world *world, const ng_player *holder)
{
    const ng_prop *model = ng_is_dragging_bone(holder) ? ng_world_prop(world, holder->control) : NULL;
    return ng_skeleton_has_joint(skeleton_of(world, model), ng_part_index(holder->part)) ? model : NULL;
}

static void move_joint(const ng_skeleton *skeleton, const ng_player *holder, ng_pose pose,
                       ng_bone_turns *turns)
{
    const ng_placed_handle held = ng_handle_placed(holder->hold.handle, holder->gizmo_frame);
    const ng_drag_delta delta = holder->hold.delta;
    const uint32_t joint = ng_part_index(holder->part);
    if (held.handle.kind->motion == NG_WIDGET_TURNS) {
        const ng_basis axes = ng_rotation_basis(pose.rotation);
        const ng_dvec axis = ng_rotation_basis(held.frame.axes).axis[ng_placed_axis(&held)];
        ng_joint_turn(skeleton, turns, joint, ng_to_local(&axes, axis),
                      ng_degrees(delta.values[0] % NG_FULL_TURN));
    } else if (held.handle.kind->motion == NG_WIDGET_SLIDES) {
        const ng_affine to_world = ng_pose_affine(pose);
        const ng_dvec target = ng_apply_to_point(&held, ng_delta_vector(delta), held.frame.pivot);
        ng_joint_pull(skeleton, turns, joint, ng_basis_solve(&to_world.linear, ng_sub(target, to_world.to)));
    }
}

NG_LARGE_FRAME void ng_bone_drag_apply(const ng_world *world, const ng_player *holder, const ng_prop *model,
                                       ng_bone_turns *turns)
{
    const ng_skeleton *skeleton = skeleton_of(world, model);
    // From the pose as it is committed, so that no drag depends on another.
    ng_bone_turns dragged;
    ng_bone_turns_read(skeleton, ng_blobs_get(&world->blobs, model->data), &dragged);
    uint32_t joints[NG_LIMB_JOINTS];
    const size_t count = ng_held_joints(skeleton, ng_part_index(holder->part), holder->hold.handle, joints);
    if (count > 0 && !ng_delta_is_zero(holder->hold.delta))
        move_joint(skeleton, holder, model->pose, &dragged);
    for (size_t i = 0; i < count; i++)
        turns->of[joints[i]] = dragged.of[joints[i]];
}

void ng_world_live_turns(const ng_world *world, const ng_prop *prop, ng_bone_turns *turns)
{
    ng_bone_turns_read(skeleton_of(world, prop), ng_blobs_get(&world->blobs, prop->data), turns);
    for (size_t i = 0; i < world->players.count; i++) {
        const ng_player *player = ng_world_player_at(world, i);
        const ng_prop *model = drags_joint_of(player, prop) ? ng_bone_drag_model(world, player) : NULL;
        if (model != NULL && model->kind == prop->kind)
            ng_bone_drag_apply(world, player, model, turns);
    }
}
