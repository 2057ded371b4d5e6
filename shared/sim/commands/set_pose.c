// One typed number of a pose, given to each prop of the selection: `set-position AXIS NUMBER` and the like.
#include "shared/sim/edit/action.h"

#define LONGEST_NUMBER 32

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
    size_t changed = 0;
    bool has_free_prop = false;
    for (size_t i = 0; i < count; i++) {
        ng_prop prop = props[i];
        if (!may_change(action->type, axis, ng_prop_kind(level, &prop)->freedom))
            continue;
        has_free_prop = true;
        prop.pose = with_number(prop.pose, action->type, axis, number);
        const ng_limits limits = ng_control_limits(level, &prop); // scaling changes them
        prop.travel = (int32_t)ng_clamp(prop.travel, limits.least, limits.most);
        if (!ng_prop_equal(&prop, &props[i]))
            props[changed++] = prop;
    }
    if (changed > 0)
        ng_step_edit(context, NG_EDIT_NEW, (ng_props){props, .count = changed});
    if (!has_free_prop && !ng_step_refuses_worldspawn(context, (ng_props){props, .count = count}))
        ng_step_refuse(context, NG_REFUSED_STOPPED_AT_LIMIT, 0);
    if (has_free_prop && action->type == NG_ACTION_SET_SCALE &&
        (number < NG_LEAST_SCALE || number > NG_LARGEST_SCALE))
        ng_step_refuse(context, NG_REFUSED_STOPPED_AT_SCALE, 0);
}

#define POSE_ACTION(verb)                                                                    \
    {                                                                                        \
        .name = (verb), .target = NG_TARGET_SELECTION, .edit = set_number,                   \
        .parameters = {{"AXIS", .most = 2}, {"NUMBER", 0, LONGEST_NUMBER, .is_text = true}}, \
    }

const ng_action_ops ng_set_position_action = POSE_ACTION("set-position");
const ng_action_ops ng_set_rotation_action = POSE_ACTION("set-rotation");
const ng_action_ops ng_set_scale_action = POSE_ACTION("set-scale");
