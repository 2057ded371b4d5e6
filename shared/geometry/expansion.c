// An edge of one body, swept along an edge of the other, makes a face only if it is on its body's outline
// as seen along the sweep. That face is the blend of the edge's two sides which is parallel to the sweep,
// so it touches the body however short or ill-defined the edge itself is.
#include "shared/geometry/expansion.h"

#define BATCH 32
#define EDGE_ON 1e-9

typedef struct output {
    ng_planes_visitor *visit;
    void *context;
    size_t count;
    ng_plane batch[BATCH];
} output;

/// The planes come from `own`, and are moved out by `other`. If `own` is the mover, they face backwards.
typedef struct pairing {
    const ng_body *own, *other;
    ng_dvec other_scale;
    double facing;
    output *out;
} pairing;

static pairing pair(const ng_body *own, const ng_body *other, double facing, output *out)
{
    return (pairing){own, other, ng_body_scale(other), facing, out};
}

/// What to multiply a corner of the other body by for how far it reaches against `normal`.
static inline ng_dvec measure_against(const pairing *p, ng_dvec normal)
{
    return ng_stretch(ng_body_unturn(p->other, ng_scale(normal, -1)), p->other_scale);
}

static inline bool add_face(const pairing *p, ng_plane touching, ng_dvec measure)
{
    output *out = p->out;
    const double reach = ng_hull_extent(p->other->hull, measure) - ng_dot(touching.normal, p->other->origin);
    out->batch[out->count++] = (ng_plane){ng_scale(touching.normal, p->facing), touching.distance + reach};
    out->count %= BATCH;
    return out->count > 0 || out->visit(out->context, out->batch, BATCH);
}

static bool add_sides(pairing p)
{
    for (uint32_t i = 0; i < p.own->hull->side_count; i++) {
        const ng_plane side = ng_body_plane(p.own, i);
        if (!add_face(&p, side, measure_against(&p, side.normal)))
            return false;
    }
    return true;
}

/// An edge of the other body. It leads in the directions that are in front of both `limits`; a box has
/// none, as one of its four edges of a direction always does.
typedef struct sweep {
    ng_dvec direction;
    const ng_dvec *limits;
} sweep;

static inline int count_axes(ng_dvec direction, double least)
{
    return (fabs(direction.x) > least) + (fabs(direction.y) > least) + (fabs(direction.z) > least);
}

static inline bool add_blend(const pairing *p, const sweep *s, const ng_plane *a, double a_share,
                             const ng_plane *b, double b_share)
{
    const ng_dvec sum = ng_along(ng_scale(a->normal, a_share), b->normal, b_share);
    if (s->limits != NULL &&
        ng_min(ng_dot(sum, s->limits[0]), ng_dot(sum, s->limits[1])) <= EDGE_ON * (a_share + b_share))
        return true;
    const double length = ng_length(sum);
    const ng_plane blend = {ng_normalize(sum), (a->distance * a_share + b->distance * b_share) / length};
    const ng_dvec measure = measure_against(p, blend.normal);
    const bool repeats_side = s->limits == NULL && count_axes(measure, EDGE_ON) < 2;
    return repeats_side || add_face(p, blend, measure);
}

static bool add_outline(const pairing *p, const ng_plane *sides, const sweep *s)
{
    const ng_hull *hull = p->own->hull;
    double rates[NG_HULL_MAX_SIDES];
    for (uint32_t i = 0; i < hull->side_count; i++)
        rates[i] = ng_dot(sides[i].normal, s->direction);
    for (const ng_ridge *ridge = hull->ridges; ridge < hull->ridges + hull->ridge_count; ridge++) {
        const double a = rates[ridge->sides[0]];
        const double b = rates[ridge->sides[1]];
        if (ng_min(-ng_min(a, b), ng_max(a, b)) > EDGE_ON &&
            !add_blend(p, s, &sides[ridge->sides[0]], fabs(b), &sides[ridge->sides[1]], fabs(a)))
            return false;
    }
    return true;
}

static bool sweep_along_axis(const pairing *p, const ng_plane *sides, int axis)
{
    return add_outline(p, sides, &(sweep){ng_body_turn(p->other, ng_unit_axis(axis)), NULL});
}

static bool sweep_along_ridge(const pairing *p, const ng_plane *sides, ng_ridge ridge)
{
    const ng_dvec first = ng_body_plane(p->other, ridge.sides[0]).normal;
    const ng_dvec second = ng_body_plane(p->other, ridge.sides[1]).normal;
    const ng_dvec direction = ng_normalize(ng_cross(first, second));
    const ng_dvec limits[] = {ng_cross(first, direction), ng_cross(direction, second)};
    return add_outline(p, sides, &(sweep){direction, limits});
}

static bool add_edges(pairing p)
{
    ng_plane sides[NG_HULL_MAX_SIDES];
    for (uint32_t i = 0; i < p.own->hull->side_count; i++)
        sides[i] = ng_body_plane(p.own, i);
    const ng_hull *other = p.other->hull;
    if (other->is_box)
        return sweep_along_axis(&p, sides, 0) && sweep_along_axis(&p, sides, 1) &&
               sweep_along_axis(&p, sides, 2);
    for (uint32_t i = 0; i < other->ridge_count; i++)
        if (!sweep_along_ridge(&p, sides, other->ridges[i]))
            return false;
    return true;
}

/// Such as two that stand upright: their sides are then all the faces that there are.
static bool are_boxes_with_common_axis(const ng_body *solid, const ng_body *mover)
{
    for (int axis = 2; axis >= 0 && solid->hull->is_box && mover->hull->is_box; axis--)
        if (count_axes(ng_body_unturn(solid, ng_body_turn(mover, ng_unit_axis(axis))), 0) == 1)
            return true;
    return false;
}

static bool add_faces(const ng_body *solid, const ng_body *mover, ng_faces faces, output *out)
{
    if (faces == NG_FACES_OF_SIDES)
        return add_sides(pair(solid, mover, 1, out)) && add_sides(pair(mover, solid, -1, out));
    if (are_boxes_with_common_axis(solid, mover))
        return true;
    // Either way round gives the same faces, and a box makes the fewest sweeps.
    return add_edges(mover->hull->is_box ? pair(solid, mover, 1, out) : pair(mover, solid, -1, out));
}

bool ng_expand(const ng_body *solid, const ng_body *mover, ng_faces faces, ng_planes_visitor *visit,
               void *context)
{
    output out; // the batch is not zeroed: it is large, and little of it is used
    out.visit = visit;
    out.context = context;
    out.count = 0;
    return add_faces(solid, mover, faces, &out) && visit(context, out.batch, out.count);
}

bool ng_measure_depth(void *context, const ng_plane *planes, size_t count)
{
    ng_depth_query *query = context;
    double depth = query->depth;
    for (size_t i = 0; i < count; i++)
        depth = ng_min(depth, -ng_plane_height(planes[i], query->offset));
    query->depth = depth;
    return depth > query->touching;
}

bool ng_clip_sweep(void *context, const ng_plane *planes, size_t count)
{
    ng_sweep_query *query = context;
    for (size_t i = 0; i < count; i++) {
        const double entered_before = query->inside.enter;
        const ng_plane sunk = {planes[i].normal, planes[i].distance - query->touching};
        if (!ng_interval_clip(&query->inside, query->path, sunk))
            return false;
        if (query->inside.enter > entered_before)
            query->normal = sunk.normal;
    }
    return query->inside.leave > 0;
}
