// `mirror AXIS`: the selection, in the plane through its middle that is square to that axis of the world.
#include "shared/math/trig.h"
#include "shared/sim/edit/brush_edit.h"
#include "shared/sim/keys/heading.h"
#include "shared/sim/keys/point_entity.h"

/// Twice the middle is a whole number if the selection's position is, so whole numbers stay whole.
static ng_affine mirror_of(const ng_widget *widget, int axis)
{
    const ng_dvec pivot = ng_point_vector(widget->gizmo_frame.pivot);
    const ng_dvec twice_off =
        ng_whole_units(ng_tidy_point(ng_scale(ng_sub(ng_bounds_centre(widget->bounds), pivot), 2)));
    return ng_affine_stretch(ng_along(pivot, twice_off, 0.5), ng_unit_axis(axis), -1);
}

/// Only brushes can be turned inside out. Anything else is turned to face the mirrored way.
static ng_rotation turned_to_mirror(ng_rotation rotation, ng_dvec forward, const ng_affine *mirror)
{
    const ng_dvec mirrored = ng_to_world(&mirror->linear, forward);
    const double turn = ng_atan2_degrees(mirrored.y, mirrored.x) - ng_atan2_degrees(forward.y, forward.x);
    return ng_heading_from(turn) != 0 ? ng_rotation_turn(rotation, ng_vec3(0, 0, 1), ng_heading_from(turn))
                                      : rotation;
}

/// A brush entity faces the way that its keys say, which is the way that a door opens.
static ng_dvec forward_of(const ng_world *world, const ng_prop *prop)
{
    if (!ng_prop_is_brush_entity(prop))
        return ng_rotation_basis(prop->pose.rotation).axis[0];
    const ng_point_entity entity = ng_point_entity_of(world->level, &world->blobs, prop);
    ng_key_list keys = ng_point_entity_keys(&entity);
    const ng_dvec forward = ng_keys_axes(entity.game, ng_key_list_view(&keys)).axis[0];
    ng_key_list_free(&keys);
    return forward;
}

static void mirror_brushes(const ng_step_context *context, const ng_action *action, ng_prop *props,
                           size_t count)
{
    const ng_affine affine =
        mirror_of(ng_world_widget(context->world, context->number), action->arguments.values[0]);
    if (ng_step_refuses_worldspawn(context, (ng_props){props, .count = count}))
        return;
    ng_brush_edit edit = ng_brush_edit_begin(context);
    for (ng_prop *prop = props; prop < props + count && edit.refusal == NG_REFUSED_NOTHING; prop++) {
        if (ng_prop_is_brush(prop))
            ng_brush_edit_check(&edit, ng_brush_transform(edit.world->level, &edit.blobs, prop, &affine,
                                                          ng_step_locks_textures(context)));
        else
            prop->pose =
                (ng_pose){ng_point_from(ng_affine_point(&affine, ng_point_vector(prop->pose.position))),
                          turned_to_mirror(prop->pose.rotation, forward_of(edit.world, prop), &affine),
                          prop->pose.growth};
        ng_brush_edit_put(&edit, *prop);
    }
    ng_brush_edit_finish(&edit);
}

const ng_action_ops ng_mirror_action = {
    .name = "mirror",
    .target = NG_TARGET_SELECTION,
    .parameters = {{"AXIS", .most = 2}},
    .takes_members = true,
    .edit = mirror_brushes,
};
