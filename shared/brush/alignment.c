#include "shared/brush/alignment.h"

#include "shared/math/trig.h"

#define NEARLY_ZERO 1e-6
#define SCALE_ROUNDING 1e-6 // of one that is written in a map
#define Q3MAP2_MARGIN 1e-4  // within which it takes two parts of a normal for equal

static ng_dvec gradient(const ng_alignment *alignment, int i)
{
    return ng_scale(alignment->axes[i], 1 / alignment->scales[i]);
}

static double coordinate(const ng_alignment *alignment, int i, ng_dvec point)
{
    return ng_dot(gradient(alignment, i), point) + alignment->offsets[i];
}

/// The world's axes that a classic face is projected along and onto.
typedef struct projection {
    int along, s, t;
} projection;

static projection projection_along(int axis)
{
    return (projection){axis, axis == 0 ? 1 : 0, axis == 2 ? 1 : 2};
}

/// A tie goes to the floor, and then to the wall that faces X, as in the compilers.
static int nearest_axis(ng_dvec normal, double margin)
{
    const ng_dvec size = ng_abs(normal);
    const int best = size.x > size.z + margin ? 0 : 2;
    return size.y > size.axis[best] + margin ? 1 : best;
}

int ng_classic_axis(ng_game game, ng_dvec normal)
{
    return nearest_axis(normal, game == NG_GAME_QUAKE_3 ? Q3MAP2_MARGIN : 0);
}

ng_alignment ng_alignment_from_classic(const double numbers[5], ng_dvec normal)
{
    return ng_alignment_from_classic_along(numbers, nearest_axis(normal, NEARLY_ZERO));
}

ng_alignment ng_alignment_from_classic_along(const double numbers[5], int axis)
{
    const projection p = projection_along(axis);
    const ng_sincos turn = ng_sincos_degrees(numbers[2]);
    return (ng_alignment){{ng_along(ng_scale(ng_unit_axis(p.s), turn.cos), ng_unit_axis(p.t), turn.sin),
                           ng_along(ng_scale(ng_unit_axis(p.s), turn.sin), ng_unit_axis(p.t), -turn.cos)},
                          {numbers[0], numbers[1]},
                          {numbers[3], numbers[4]},
                          numbers[2]};
}

void ng_alignment_to_classic_along(const ng_alignment *alignment, int axis, ng_dvec normal, ng_dvec anchor,
                                   double numbers[5])
{
    const projection p = projection_along(axis);
    ng_dvec flat[2]; // the same gradients within the face, with nothing along the projection
    for (int i = 0; i < 2; i++)
        flat[i] = ng_along(gradient(alignment, i), normal,
                           -gradient(alignment, i).axis[p.along] / normal.axis[p.along]);
    // Half a turn and mirrored scales are the same texture, so take whichever is nearer what it had.
    const double heading = ng_atan2_degrees(flat[0].axis[p.t], flat[0].axis[p.s]);
    numbers[2] = alignment->rotation + remainder(heading - alignment->rotation, 180);
    const ng_alignment unscaled =
        ng_alignment_from_classic_along((const double[]){0, 0, numbers[2], 1, 1}, axis);
    for (int i = 0; i < 2; i++) {
        const double rate = ng_dot(flat[i], unscaled.axes[i]);
        numbers[3 + i] = fabs(rate) > NEARLY_ZERO ? 1 / rate : alignment->scales[i];
        numbers[i] = coordinate(alignment, i, anchor) - ng_dot(unscaled.axes[i], anchor) / numbers[3 + i];
    }
}

/// The two directions in the face that a matrix is applied to: one level, and one down the slope.
static void matrix_axes(ng_dvec normal, ng_dvec axes[2])
{
    const ng_dvec level =
        ng_dv(fabs(normal.x) < NEARLY_ZERO ? 0 : normal.x, fabs(normal.y) < NEARLY_ZERO ? 0 : normal.y, 0);
    const ng_dvec heading = ng_length(level) > 0 ? ng_normalize(level) : ng_unit_axis(0);
    axes[0] = ng_dv(-heading.y, heading.x, 0);
    axes[1] = ng_dv(normal.z * heading.x, normal.z * heading.y, -ng_length(level));
}

ng_alignment ng_alignment_from_matrix(const double numbers[6], ng_dvec normal, ng_dvec origin)
{
    ng_dvec axes[2];
    matrix_axes(normal, axes);
    ng_alignment alignment = {.scales = {1, 1}};
    for (size_t i = 0; i < 2; i++) {
        alignment.axes[i] = ng_along(ng_scale(axes[0], numbers[3 * i]), axes[1], numbers[3 * i + 1]);
        alignment.offsets[i] = numbers[3 * i + 2] - ng_dot(alignment.axes[i], origin);
    }
    return alignment;
}

void ng_alignment_to_matrix(const ng_alignment *alignment, ng_plane plane, ng_dvec origin, double numbers[6])
{
    ng_dvec axes[2];
    matrix_axes(plane.normal, axes);
    const ng_dvec foot = ng_along(origin, plane.normal, -ng_plane_height(plane, origin));
    for (int i = 0; i < 2; i++, numbers += 3) {
        numbers[0] = ng_dot(gradient(alignment, i), axes[0]);
        numbers[1] = ng_dot(gradient(alignment, i), axes[1]);
        numbers[2] = coordinate(alignment, i, foot);
    }
}

ng_alignment ng_alignment_moved(const ng_alignment *alignment, const ng_face_frame *from,
                                const ng_face_frame *to)
{
    ng_alignment moved = *alignment;
    for (int i = 0; i < 2; i++) {
        moved.axes[i] = ng_to_world(&to->basis, ng_to_local(&from->basis, alignment->axes[i]));
        moved.offsets[i] = coordinate(alignment, i, from->anchor) - ng_dot(gradient(&moved, i), to->anchor);
    }
    return moved;
}

bool ng_alignments_agree(const ng_alignment *a, const ng_alignment *b, ng_dvec normal, ng_dvec point)
{
    for (int i = 0; i < 2; i++) {
        const double rounding = ng_length(gradient(a, i)) * SCALE_ROUNDING / fabs(a->scales[i]);
        if (ng_length(ng_cross(ng_sub(gradient(a, i), gradient(b, i)), normal)) > NEARLY_ZERO + rounding ||
            fabs(coordinate(a, i, point) - coordinate(b, i, point)) > 1e-3 + rounding * ng_length(point))
            return false;
    }
    return true;
}
