#include "shared/map/write/entity_space.h"

ng_affine ng_entity_space(ng_dialect dialect, ng_keys keys)
{
    ng_affine space = ng_affine_move(ng_dv(0, 0, 0));
    if (dialect == NG_DOOM_3 && !ng_text_is(ng_keys_value(keys, "classname"), "worldspawn")) {
        space.linear = ng_keys_axes(NG_GAME_DOOM_3, keys);
        ng_keys_numbers(keys, "origin", space.to.axis, 3);
    }
    return space;
}

ng_dvec ng_point_in_space(const ng_affine *space, ng_dvec point)
{
    ng_dvec local;
    for (int i = 0; i < 3; i++) // the axes may be scaled
        local.axis[i] =
            ng_dot(ng_gradient_in_world(&space->linear, ng_unit_axis(i)), ng_sub(point, space->to));
    return local;
}

ng_brush_face ng_face_in_space(const ng_affine *space, ng_brush_face face)
{
    for (int i = 0; i < 3; i++)
        face.points[i] = ng_point_in_space(space, face.points[i]);
    face.style.alignment = ng_alignment_about(face.style.alignment, space->to);
    for (int i = 0; i < 2; i++)
        face.style.alignment.axes[i] = ng_to_local(&space->linear, face.style.alignment.axes[i]);
    return ng_basis_volume(&space->linear) < 0 ? ng_face_flipped(face) : face;
}

ng_tolerance ng_tolerance_between(const ng_affine *before, const ng_affine *now)
{
    for (int i = 0; i < 3; i++)
        if (!ng_is_within(ng_sub(before->linear.axis[i], now->linear.axis[i]), 0))
            return (ng_tolerance){NG_ROUNDING.distance / 2, NG_ROUNDING.angle / 2};
    return NG_NOISE;
}
