#include "shared/map/compile/model_keys.h"

#include "shared/sim/keys/heading.h"

/// Editors round the numbers of entities that they save again.
#define SAME_PLACE 0.1
#define SAME_AXIS 1e-3

bool ng_is_model_entity(ng_game game, const ng_kind *kind, ng_pose pose)
{
    const ng_dvec scale = ng_growth_scale(pose.growth);
    return kind->model != NULL && (game == NG_GAME_QUAKE_3 || game == NG_GAME_DOOM_3 ||
                                   (game == NG_GAME_SOURCE && scale.x == scale.y && scale.y == scale.z));
}

/// q3map2 reads a glTF file itself, with a metre as a unit and the front towards -Y. The other games need it
/// converted, and the result is taken to have a prop's own axes and units.
static bool reads_gltf(ng_game game)
{
    return game == NG_GAME_QUAKE_3;
}

static ng_dvec origin_offset(const ng_kind *kind, ng_pose pose)
{
    const ng_basis axes = ng_rotation_basis(pose.rotation);
    return ng_to_world(&axes, ng_stretch(ng_point_vector(kind->file_origin), ng_growth_scale(pose.growth)));
}

ng_model_placement ng_model_placement_of(ng_game game, const ng_kind *kind, ng_pose pose)
{
    const ng_dvec origin = ng_add(ng_point_vector(pose.position), origin_offset(kind, pose));
    const ng_basis axes = ng_rotation_basis(pose.rotation);
    const ng_dvec scale = ng_growth_scale(pose.growth);
    if (!reads_gltf(game))
        return (ng_model_placement){origin, axes, scale};
    return (ng_model_placement){origin,
                                {{axes.axis[1], ng_scale(axes.axis[0], -1), axes.axis[2]}},
                                ng_scale(ng_dv(scale.y, scale.x, scale.z), NG_UNITS_PER_METRE)};
}

static ng_model_placement read_placement(ng_game game, ng_keys keys)
{
    ng_model_placement found = {.axes = ng_rotation_basis(ng_keys_rotation(game, keys)),
                                .scale = ng_dv(1, 1, 1)};
    ng_keys_numbers(keys, "origin", found.origin.axis, 3);
    double even = 1;
    if (game == NG_GAME_DOOM_3) {
        const ng_basis rows = ng_keys_axes(game, keys);
        found.scale = ng_dv(ng_length(rows.axis[0]), ng_length(rows.axis[1]), ng_length(rows.axis[2]));
    } else if (!ng_keys_numbers(keys, "modelscale_vec", found.scale.axis, 3)) {
        ng_keys_numbers(keys, game == NG_GAME_SOURCE ? "uniformscale" : "modelscale", &even, 1);
        found.scale = ng_dv(even, even, even);
    }
    return found;
}

ng_pose ng_model_entity_pose(ng_game game, const ng_kind *kind, ng_keys keys, ng_pose exported)
{
    const ng_model_placement before = ng_model_placement_of(game, kind, exported);
    const ng_model_placement now = read_placement(game, keys);
    const ng_dvec *axis = now.axes.axis;
    const ng_basis axes = reads_gltf(game) ? (ng_basis){{ng_scale(axis[1], -1), axis[0], axis[2]}} : now.axes;
    const ng_dvec scale =
        reads_gltf(game) ? ng_scale(ng_dv(now.scale.y, now.scale.x, now.scale.z), 1.0 / NG_UNITS_PER_METRE)
                         : now.scale;
    ng_pose pose = exported;
    if (ng_distance(before.axes.axis[0], axis[0]) + ng_distance(before.axes.axis[1], axis[1]) > SAME_AXIS)
        pose.rotation = ng_rotation_from_angles(ng_basis_angles(&axes));
    if (ng_distance(scale, ng_growth_scale(exported.growth)) > SAME_AXIS)
        pose.growth = ng_growth_from(scale);
    if (!ng_pose_equal(pose, exported) || ng_distance(before.origin, now.origin) > SAME_PLACE)
        pose.position = ng_point_from(ng_sub(now.origin, origin_offset(kind, pose)));
    return pose;
}
