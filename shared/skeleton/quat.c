#include "shared/skeleton/quat.h"

#include "shared/math/trig.h"

ng_quat ng_quat_unit(ng_dvec imaginary, double real)
{
    const double length = sqrt(ng_dot(imaginary, imaginary) + real * real);
    return length > 0
               ? (ng_quat){imaginary.x / length, imaginary.y / length, imaginary.z / length, real / length}
               : NG_QUAT_IDENTITY;
}

ng_quat ng_quat_times(ng_quat outer, ng_quat inner)
{
    const ng_dvec a = ng_quat_imaginary(outer);
    const ng_dvec b = ng_quat_imaginary(inner);
    const ng_dvec product = ng_along(ng_along(ng_cross(a, b), b, outer.w), a, inner.w);
    return (ng_quat){product.x, product.y, product.z, outer.w * inner.w - ng_dot(a, b)};
}

ng_dvec ng_quat_turn(ng_quat q, ng_dvec vector)
{
    const ng_dvec across = ng_cross(ng_quat_imaginary(q), vector);
    return ng_along(vector, ng_along(ng_cross(ng_quat_imaginary(q), across), across, q.w), 2);
}

ng_basis ng_quat_basis(ng_quat q)
{
    return (ng_basis){{ng_quat_turn(q, ng_unit_axis(0)), ng_quat_turn(q, ng_unit_axis(1)),
                       ng_quat_turn(q, ng_unit_axis(2))}};
}

ng_quat ng_quat_round(ng_dvec axis, double degrees)
{
    const ng_sincos half = ng_sincos_degrees(degrees / 2);
    return ng_quat_unit(ng_scale(axis, half.sin), half.cos);
}

ng_basis ng_basis_squared(const ng_basis *axes, int kept)
{
    const int next = (kept + 1) % 3;
    const int last = (kept + 2) % 3;
    ng_basis square;
    square.axis[kept] = ng_normalize(axes->axis[kept]);
    square.axis[last] = ng_normalize(ng_cross(square.axis[kept], axes->axis[next]));
    square.axis[next] = ng_cross(square.axis[last], square.axis[kept]);
    return square;
}

/// It starts from the largest of the four components, since the others are measured against that.
static ng_quat from_square_axes(const ng_dvec axis[3])
{
    const ng_dvec diagonal = ng_dv(axis[0].x, axis[1].y, axis[2].z);
    const ng_dvec skew = ng_dv(axis[1].z - axis[2].y, axis[2].x - axis[0].z, axis[0].y - axis[1].x);
    const double trace = diagonal.x + diagonal.y + diagonal.z;
    if (trace > 0)
        return ng_quat_unit(skew, 1 + trace);
    const int i = diagonal.z > ng_max(diagonal.x, diagonal.y) ? 2 : diagonal.y > diagonal.x;
    ng_dvec imaginary;
    for (int j = 0; j < 3; j++)
        imaginary.axis[j] = axis[i].axis[j] + axis[j].axis[i] + (j == i ? 1 - trace : 0);
    return ng_quat_unit(imaginary, skew.axis[i]);
}

ng_quat ng_quat_from_axes(const ng_basis *axes)
{
    const double sign = ng_basis_volume(axes) < 0 ? -1 : 1;
    const ng_basis proper = {
        {ng_scale(axes->axis[0], sign), ng_scale(axes->axis[1], sign), ng_scale(axes->axis[2], sign)}};
    const ng_basis square = ng_basis_squared(&proper, 0);
    return from_square_axes(square.axis);
}

ng_quat ng_quat_from_rotation(ng_rotation rotation)
{
    return ng_quat_unit(ng_dv(rotation.x, rotation.y, rotation.z), rotation.w);
}

ng_rotation ng_quat_to_rotation(ng_quat q)
{
    const double scale = q.w < 0 ? -NG_ROTATION_ONE : NG_ROTATION_ONE;
    return (ng_rotation){ng_round(q.x * scale, NG_ROTATION_ONE), ng_round(q.y * scale, NG_ROTATION_ONE),
                         ng_round(q.z * scale, NG_ROTATION_ONE), ng_round(q.w * scale, NG_ROTATION_ONE)};
}
