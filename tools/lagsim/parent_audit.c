#include "tools/lagsim/parent_audit.h"

#include "shared/sim/parents/hierarchy.h"

/// Of two positions that are each rounded to a step, and of a turn that is rounded too.
#define ROUNDING (4.0 / NG_STEPS_PER_UNIT)

static bool has_root(const ng_world *world, const ng_prop *prop)
{
    for (int i = 0; i <= NG_MOST_ANCESTORS && prop != NULL; i++, prop = ng_world_parent(world, prop))
        if (!ng_id_is_set(ng_attached_to(prop)))
            return true;
    return false;
}

static bool check_child(const ng_world *world, const ng_prop *child, ng_error *violation)
{
    if (!has_root(world, child))
        return ng_fail(violation, "prop %u:%u is in a cycle, or has lost an ancestor", child->id.creator,
                       child->id.serial);
    const ng_prop followed =
        ng_follow_parent(world->level, &world->blobs, ng_world_parent(world, child), *child);
    return ng_prop_equal(&followed, child) ||
           ng_fail(violation, "prop %u:%u has been left behind by its parent", child->id.creator,
                   child->id.serial);
}

/// In the coordinates of the hull that it is attached to.
static ng_dvec offset_of(const ng_step_result *result, const ng_prop *parent, const ng_prop *child,
                         ng_dvec *scale)
{
    const ng_pose frame = ng_attachment_frame(result->world->level, &result->blobs, parent,
                                              ng_attachment_hull(&result->blobs, child));
    const ng_basis axes = ng_rotation_basis(frame.rotation);
    *scale = ng_growth_scale(frame.growth);
    return ng_to_local(&axes, ng_sub(ng_point_vector(child->pose.position), ng_point_vector(frame.position)));
}

static const ng_change *find_change(const ng_step_result *result, ng_id id)
{
    return bsearch(&id, result->changes.items, result->changes.count, sizeof(ng_change), ng_id_compare);
}

/// Measured without the rule that derives a child's pose, for one that has only followed a move or a turn.
static bool check_offset(const ng_step_result *result, const ng_change *child, ng_error *violation)
{
    const ng_change *parent = find_change(result, child->after.parent);
    if (parent == NULL || !ng_prop_exists(&parent->before) || child->before.data != child->after.data ||
        !ng_id_equal(child->before.parent, child->after.parent))
        return true;
    ng_dvec scales[2];
    const ng_dvec before = offset_of(result, &parent->before, &child->before, &scales[0]);
    const ng_dvec after = offset_of(result, &parent->after, &child->after, &scales[1]);
    return ng_distance(scales[0], scales[1]) > 0 || !ng_is_within(before, 4096) ||
           ng_distance(before, after) <= ROUNDING ||
           ng_fail(violation, "prop %u:%u has drifted %.3f units on its parent", child->after.id.creator,
                   child->after.id.serial, ng_distance(before, after));
}

bool ng_audit_parent_step(const ng_step_result *result, ng_error *violation)
{
    const ng_world *world = result->world;
    if (result->player == 0) // the host restores one prop at a time
        return true;
    NG_EACH (const ng_change, change, result->changes) {
        if (ng_id_is_set(ng_attached_to(&change->after)) &&
            !(check_child(world, &change->after, violation) && check_offset(result, change, violation)))
            return false;
        const ng_ids children = ng_child_index_children(&world->children, change->after.id);
        for (size_t i = 0; i < children.count; i++)
            if (!check_child(world, ng_world_prop(world, children.items[i]), violation))
                return false;
    }
    return true;
}
