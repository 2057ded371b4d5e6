// An edge of one body, swept along an edge of the other, makes a face only if it is on its body's outline
// as seen along the sweep. That face is the blend of the edge's two sides which is parallel to the sweep,
// so it touches the body however short or ill-defined the edge itself is.
#include "shared/geometry/expansion.h"

#include "shared/geometry/pairs.h"

#define BATCH 32
#define KEPT_SIDES 16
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

static const ng_basis *basis_of(const ng_body *body)
{
    static const ng_basis unturned = {{{{1, 0, 0}}, {{0, 1, 0}}, {{0, 0, 1}}}};
    return body->basis != NULL ? body->basis : &unturned;
}

/// What to multiply a corner of the other body by for its height along `normal`.
static inline ng_dvec measure_of(const pairing *p, ng_dvec normal)
{
    return ng_stretch(ng_body_unturn(p->other, normal), p->other_scale);
}

static inline void add_expanded_face(const pairing *p, ng_dvec normal, double distance)
{
    p->out->batch[p->out->count++] = (ng_plane){ng_scale(normal, p->facing), distance};
}

/// Makes room for a box's worth of planes; false if the visitor has stopped it.
static inline bool make_room_for_face(output *out)
{
    const size_t count = out->count;
    if (count + 6 <= BATCH)
        return true;
    out->count = 0;
    return out->visit(out->context, out->batch, count);
}

/// Moves a plane that touches its own body out, until the other body touches it from the front.
static inline bool add_touching(const pairing *p, ng_plane plane)
{
    const double low = ng_hull_extent(p->other->hull, measure_of(p, plane.normal)).low;
    add_expanded_face(p, plane.normal, plane.distance - (low + ng_dot(plane.normal, p->other->origin)));
    return make_room_for_face(p->out);
}

static inline bool is_along_axis(ng_dvec direction)
{
    return (fabs(direction.x) > 0) + (fabs(direction.y) > 0) + (fabs(direction.z) > 0) == 1;
}

/// Opposite sides share most of their work.
static bool add_box_sides(const pairing *p)
{
    const ng_basis *basis = basis_of(p->own);
    const ng_bounds box = ng_bounds_stretched(p->own->hull->bounds, ng_body_scale(p->own));
    const ng_dvec apart = ng_sub(p->own->origin, p->other->origin);
    const bool may_repeat = p->facing < 0 && p->other->hull->is_box;
    for (int i = 0; i < 3; i++) {
        const ng_dvec normal = basis->axis[i];
        const ng_dvec measure = measure_of(p, normal);
        if (may_repeat && is_along_axis(measure))
            continue;
        const ng_extent other = ng_hull_extent(p->other->hull, measure);
        const double shift = ng_dot(normal, apart);
        add_expanded_face(p, normal, box.high.axis[i] + shift - other.low);
        add_expanded_face(p, ng_scale(normal, -1), other.high - (box.low.axis[i] + shift));
    }
    return make_room_for_face(p->out);
}

static bool add_sides(const pairing *p)
{
    if (p->own->hull->is_box)
        return add_box_sides(p);
    for (uint32_t i = 0; i < p->own->hull->side_count; i++)
        if (!add_touching(p, ng_body_plane(p->own, i)))
            return false;
    return true;
}

/// An edge of the other body, which leads against the normals that are in front of both `limits`.
typedef struct sweep {
    ng_dvec direction, limits[2];
    bool is_fourfold; // as in a box, whose parallel edges lead against every normal but those on a limit
} sweep;

static inline bool leads_against(const sweep *s, ng_dvec normal, double least)
{
    const double first = ng_dot(normal, s->limits[0]);
    const double second = ng_dot(normal, s->limits[1]);
    return (s->is_fourfold ? ng_min(fabs(first), fabs(second)) : ng_min(first, second)) > least;
}

static inline bool add_blend(const pairing *p, const sweep *s, const ng_plane *a, double a_share,
                             const ng_plane *b, double b_share)
{
    const ng_dvec sum = ng_along(ng_scale(a->normal, a_share), b->normal, b_share);
    if (!leads_against(s, sum, EDGE_ON * (a_share + b_share)))
        return true;
    const double distance = a->distance * a_share + b->distance * b_share;
    return add_touching(p, (ng_plane){ng_normalize(sum), distance / ng_length(sum)});
}

/// A side of the own body, of which `sides` has the first few.
static inline ng_plane own_side(const pairing *p, const ng_plane *sides, uint32_t index)
{
    return index < KEPT_SIDES ? sides[index] : ng_body_plane(p->own, index);
}

static bool add_outline(const pairing *p, const ng_plane *sides, const sweep *s)
{
    // Which way each side faces is found in the hull's own space, so only those on the outline are turned.
    const ng_hull *hull = p->own->hull;
    const ng_dvec unturned = ng_body_unturn(p->own, s->direction);
    const ng_dvec local =
        ng_body_is_scaled(p->own) ? ng_unstretch(unturned, ng_body_scale(p->own)) : unturned;
    int8_t signs[NG_HULL_MAX_SIDES];
    for (uint32_t i = 0; i < hull->side_count; i++) {
        const double rate = ng_dot(hull->sides[i].plane.normal, local);
        signs[i] = (int8_t)((rate > 0) - (rate < 0));
    }
    for (const ng_ridge *ridge = hull->ridges; ridge < hull->ridges + hull->ridge_count; ridge++) {
        if (signs[ridge->sides[0]] * signs[ridge->sides[1]] >= 0)
            continue;
        const ng_plane first = own_side(p, sides, ridge->sides[0]);
        const ng_plane second = own_side(p, sides, ridge->sides[1]);
        const double a = ng_dot(first.normal, s->direction);
        const double b = ng_dot(second.normal, s->direction);
        if (ng_min(-ng_min(a, b), ng_max(a, b)) > EDGE_ON &&
            !add_blend(p, s, &first, fabs(b), &second, fabs(a)))
            return false;
    }
    return true;
}

static bool sweep_along_axes(const pairing *p, const ng_plane *sides)
{
    const ng_dvec *axes = basis_of(p->other)->axis;
    for (int i = 0; i < 3; i++)
        if (!add_outline(p, sides, &(sweep){axes[i], {axes[(i + 1) % 3], axes[(i + 2) % 3]}, true}))
            return false;
    return true;
}

static bool sweep_along_ridges(const pairing *p, const ng_plane *sides)
{
    const ng_hull *hull = p->other->hull;
    for (const ng_ridge *ridge = hull->ridges; ridge < hull->ridges + hull->ridge_count; ridge++) {
        const ng_dvec first = ng_body_plane(p->other, ridge->sides[0]).normal;
        const ng_dvec second = ng_body_plane(p->other, ridge->sides[1]).normal;
        const ng_dvec along = ng_normalize(ng_cross(first, second));
        if (!add_outline(p, sides, &(sweep){along, {ng_cross(first, along), ng_cross(along, second)}, false}))
            return false;
    }
    return true;
}

static bool add_edges(const pairing *p)
{
    ng_plane sides[KEPT_SIDES];
    for (uint32_t i = 0; i < p->own->hull->side_count && i < KEPT_SIDES; i++)
        sides[i] = ng_body_plane(p->own, i);
    return p->other->hull->is_box ? sweep_along_axes(p, sides) : sweep_along_ridges(p, sides);
}

/// For such boxes, such as two that stand upright, pairs of edges add no faces.
static bool are_boxes_with_common_axis(const ng_body *solid, const ng_body *mover)
{
    for (int axis = 2; axis >= 0 && solid->hull->is_box && mover->hull->is_box; axis--)
        if (is_along_axis(ng_body_unturn(solid, basis_of(mover)->axis[axis])))
            return true;
    return false;
}

static bool add_faces(const ng_body *solid, const ng_body *mover, ng_faces faces, output *out)
{
    const pairing forwards = {solid, mover, ng_body_scale(mover), 1, out};
    const pairing backwards = {mover, solid, ng_body_scale(solid), -1, out};
    if (faces == NG_FACES_OF_SIDES)
        return add_sides(&forwards) && add_sides(&backwards);
    if (are_boxes_with_common_axis(solid, mover))
        return true;
    // Either way round gives the same faces, and a box makes the fewest sweeps.
    return add_edges(mover->hull->is_box ? &forwards : &backwards);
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

/// From both ends, so that an odd plane pairs with itself.
static inline ng_plane_pair pair_at(const ng_plane *planes, size_t count, size_t index)
{
    return ng_plane_pair_of(&planes[index], &planes[count - 1 - index]);
}

bool ng_measure_depth(void *context, const ng_plane *planes, size_t count)
{
    ng_depth_query *query = context;
    ng_pair depths = {query->depth, query->depth};
    for (size_t i = 0; 2 * i < count; i++)
        depths = ng_pair_min(depths, ng_plane_pair_depth(pair_at(planes, count, i), &query->offset));
    query->depth = ng_min(depths[0], depths[1]);
    return query->depth > query->touching;
}

bool ng_clip_sweep(void *context, const ng_plane *planes, size_t count)
{
    ng_sweep_query *query = context;
    ng_interval_pair inside = ng_interval_pair_of(query->inside);
    ng_pair entries = {0, 0}; // the index of the pair at which each half last entered
    for (size_t i = 0; 2 * i < count; i++) {
        const ng_pair entered_before = inside.enter;
        ng_plane_pair sunk = pair_at(planes, count, i);
        sunk.distance -= query->touching;
        ng_interval_pair_clip(&inside, &query->path, sunk);
        entries = ng_pair_choose((ng_pair_flags)(inside.enter > entered_before),
                                 (ng_pair){(double)i, (double)i}, entries);
    }
    const ng_interval common = ng_interval_pair_common(inside);
    if (common.enter > query->inside.enter)
        query->normal =
            planes[inside.enter[0] == common.enter ? (size_t)entries[0] : count - 1 - (size_t)entries[1]]
                .normal;
    query->inside = common;
    return ng_interval_is_ahead(common);
}

bool ng_expand_fully(const ng_body *solid, const ng_body *mover, ng_planes_visitor *visit, void *context)
{
    return ng_expand(solid, mover, NG_FACES_OF_SIDES, visit, context) &&
           ng_expand(solid, mover, NG_FACES_OF_EDGES, visit, context);
}

double ng_body_depth(const ng_body *solid, const ng_body *mover, ng_dvec offset, double touching)
{
    ng_depth_query query = {offset, touching, HUGE_VAL};
    return ng_expand_fully(solid, mover, ng_measure_depth, &query) ? query.depth : 0;
}

bool ng_body_sweep(const ng_body *solid, const ng_body *mover, ng_ray path, double touching,
                   ng_contact *contact)
{
    ng_sweep_query query = {.path = path, .touching = touching, .inside = NG_WHOLE_RAY};
    if (!ng_expand_fully(solid, mover, ng_clip_sweep, &query))
        return false;
    *contact = (ng_contact){query.inside.enter, query.normal};
    return true;
}
