// One typed number of a pose, given to each prop of the selection: `set-position AXIS NUMBER` and the like.
#include "shared/sim/edit/action.h"
#include "shared/sim/edit/brush_edit.h"
#include "shared/sim/keys/motion.h"

#include <stdlib.h>

#define LONGEST_POSE_NUMBER 32

/// A prop that may not turn or scale that way is left as it is, as in a drag.
static bool may_change(ng_action_type type, int32_t axis, ng_freedom freedom)
{
    if (type == NG_ACTION_SET_SCALE || freedom == NG_FIXED)
        return freedom == NG_FREE;
    return type == NG_ACTION_SET_POSITION || freedom != NG_UPRIGHT || axis == 2;
}

static ng_pose with_number(ng_pose pose, ng_action_type type, int32_t axis, double number)
{
    if (type == NG_ACTION_SET_POSITION) {
        ng_dvec position = ng_point_vector(pose.position);
        position.axis[axis] = number;
        pose.position = ng_point_from(position);
    } else if (type == NG_ACTION_SET_SCALE) {
        ng_dvec scale = ng_growth_scale(pose.growth);
        scale.axis[axis] = number;
        pose.growth = ng_growth_from(scale);
    } else {
        ng_dvec angles = ng_rotation_angles(pose.rotation);
        const bool is_same = ng_heading_from(angles.axis[axis]) == ng_heading_from(number);
        angles.axis[axis] = ng_degrees(ng_heading_from(number));
        pose.rotation = is_same ? pose.rotation : ng_rotation_from_angles(angles);
    }
    return pose;
}

static ng_affine affine_between(ng_pose before, ng_pose after)
{
    const ng_motion motion = ng_motion_between(before, after);
    ng_affine affine = {motion.is_turned ? motion.turn : ng_basis_identity(), motion.from, motion.to};
    for (int i = 0; i < 3; i++)
        affine.linear.axis[i] = ng_scale(affine.linear.axis[i], ng_growth_scale(after.growth).axis[i]);
    return affine;
}

static void transform_brush(ng_brush_edit *edit, ng_prop brush, const ng_affine *affine)
{
    if (ng_brush_edit_check(edit, NG_REFUSED_NOTHING) &&
        ng_brush_edit_check(edit, ng_brush_transform(edit->world->level, &edit->blobs, &brush, affine,
                                                     ng_step_locks_textures(edit->context))))
        ng_brush_edit_put(edit, brush);
}

/// A brush takes the change into its faces, and an entity takes its brushes along.
static void put_posed(ng_brush_edit *edit, const ng_prop *before, ng_prop after)
{
    if (!ng_prop_is_brush(before))
        ng_brush_edit_put(edit, after);
    if (!ng_prop_is_of_brushes(before) || ng_is_selected(edit->world, edit->context->number, before->parent))
        return;
    const ng_affine affine = affine_between(before->pose, after.pose);
    ng_id_array brushes = {0};
    if (ng_prop_is_brush(before))
        NG_PUSH(brushes, before->id);
    ng_world_members(edit->world, before->id, &brushes);
    NG_SORT(brushes, ng_id_compare);
    NG_EACH (const ng_id, id, brushes)
        transform_brush(edit, *ng_world_prop(edit->world, *id), &affine);
    ng_free(brushes.items);
}

static void set_number(const ng_step_context *context, const ng_action *action, ng_prop *props, size_t count)
{
    const ng_level *level = context->world->level;
    const int32_t axis = action->arguments.values[0];
    const ng_text text = ng_text_trim(ng_action_text(action, 1));
    double number = 0;
    if (!ng_text_to_number(text, &number)) {
        ng_step_refuse(context, NG_REFUSED_NOT_A_NUMBER, 0);
        return;
    }
    if (action->type == NG_ACTION_SET_POSITION && !ng_inside_world(ng_dv(number, 0, 0))) {
        ng_step_refuse(context, NG_REFUSED_KEY_PAST_EDGE, 0);
        return;
    }
    ng_brush_edit edit = ng_brush_edit_begin(context);
    bool has_free_prop = false;
    for (size_t i = 0; i < count; i++) {
        ng_prop prop = props[i];
        if (!may_change(action->type, axis, ng_prop_kind(level, &prop)->freedom))
            continue;
        has_free_prop = true;
        prop.pose = with_number(prop.pose, action->type, axis, number);
        const ng_limits limits = ng_control_limits(level, &prop); // scaling changes them
        prop.travel = (int32_t)ng_clamp(prop.travel, limits.least, limits.most);
        put_posed(&edit, &props[i], prop);
    }
    ng_brush_edit_finish(&edit);
    if (!has_free_prop && !ng_step_refuses_worldspawn(context, (ng_props){props, .count = count}))
        ng_step_refuse(context, NG_REFUSED_STOPPED_AT_LIMIT, 0);
    if (has_free_prop && action->type == NG_ACTION_SET_SCALE &&
        (number < NG_LEAST_SCALE || number > NG_LARGEST_SCALE))
        ng_step_refuse(context, NG_REFUSED_STOPPED_AT_SCALE, 0);
}

#define POSE_ACTION(verb)                                                                         \
    {                                                                                             \
        .name = (verb), .target = NG_TARGET_SELECTION, .edit = set_number,                        \
        .parameters = {{"AXIS", .most = 2}, {"NUMBER", 0, LONGEST_POSE_NUMBER, .is_text = true}}, \
    }

const ng_action_ops ng_set_position_action = POSE_ACTION("set-position");
const ng_action_ops ng_set_rotation_action = POSE_ACTION("set-rotation");
const ng_action_ops ng_set_scale_action = POSE_ACTION("set-scale");
