#include "tools/lagsim/lodging.h"

#include "shared/sim/parents/hierarchy.h"
#include "shared/sim/world/world_brushes.h"

typedef NG_ARRAY(ng_dvec) vectors;

typedef struct outline {
    vectors corners, normals, edges;
} outline;

typedef struct search {
    const ng_world *world;
    const ng_prop *prop;
    const ng_body *own; // the hull being tested...
    ng_bounds bounds;   // ...and its bounds
    double depth;
} search;

/// One of each set of parallel edges is enough.
static void add_edge(outline *shape, ng_dvec from, ng_dvec to)
{
    const ng_dvec direction = ng_normalize(ng_sub(to, from));
    NG_EACH (const ng_dvec, edge, shape->edges)
        if (ng_length(ng_cross(*edge, direction)) < 1e-8)
            return;
    NG_PUSH(shape->edges, direction);
}

static outline outline_of(const ng_body *body)
{
    const ng_hull *hull = body->hull;
    outline shape = {0};
    for (uint32_t i = 0; i < hull->vertex_count; i++)
        NG_PUSH(shape.corners, ng_body_point(body, hull->vertices[i]));
    for (uint32_t i = 0; i < hull->side_count; i++)
        NG_PUSH(shape.normals, ng_body_plane(body, i).normal);
    for (const ng_face *face = hull->faces; face < hull->faces + hull->side_count; face++)
        for (uint32_t i = 0; i < face->corner_count; i++)
            add_edge(&shape, ng_body_point(body, ng_hull_corner(hull, *face, i)),
                     ng_body_point(body, ng_hull_corner(hull, *face, i + 1)));
    return shape;
}

static void free_outline(outline *shape)
{
    free(shape->corners.items);
    free(shape->normals.items);
    free(shape->edges.items);
}

static double furthest(const outline *shape, ng_dvec axis)
{
    double most = -HUGE_VAL;
    NG_EACH (const ng_dvec, corner, shape->corners)
        most = ng_max(most, ng_dot(*corner, axis));
    return most;
}

static double overlap_along(const outline *a, const outline *b, ng_dvec direction)
{
    if (ng_length(direction) < 1e-6)
        return HUGE_VAL;
    const ng_dvec axis = ng_normalize(direction);
    const ng_dvec back = ng_scale(axis, -1);
    return ng_min(furthest(a, axis) + furthest(b, back), furthest(a, back) + furthest(b, axis));
}

static double least_overlap(const outline *a, const outline *b)
{
    double least = HUGE_VAL;
    NG_EACH (const ng_dvec, normal, a->normals)
        least = ng_min(least, overlap_along(a, b, *normal));
    NG_EACH (const ng_dvec, normal, b->normals)
        least = ng_min(least, overlap_along(a, b, *normal));
    for (size_t i = 0; i < a->edges.count && least >= 0; i++)
        NG_EACH (const ng_dvec, edge, b->edges)
            least = ng_min(least, overlap_along(a, b, ng_cross(a->edges.items[i], *edge)));
    return least;
}

double ng_overlap_on_every_axis(const ng_body *a, const ng_body *b)
{
    outline first = outline_of(a);
    outline second = outline_of(b);
    const double overlap = least_overlap(&first, &second);
    free_outline(&first);
    free_outline(&second);
    return overlap;
}

static void test_against(void *context, const ng_body *body, uint64_t rank)
{
    (void)rank;
    search *s = context;
    if (ng_bounds_meet(s->bounds, ng_body_bounds(body)))
        s->depth = ng_max(s->depth, ng_overlap_on_every_axis(s->own, body));
}

static void test_hull(void *context, const ng_body *body, uint64_t rank)
{
    search *s = context;
    const ng_level *level = s->world->level;
    s->bounds = ng_body_bounds(body);
    s->own = body;
    const ng_kind *own_kind = ng_prop_kind(level, s->prop);
    const bool is_marker = ng_kind_is_entity(own_kind) && !ng_kind_has_body(own_kind);
    NG_EACH (const ng_brush, brush, level->brushes)
        if (brush->matter == NG_MATTER_SOLID && !ng_brush_is_masked(brush, s->world->is_masked))
            test_against(s, &(ng_body){.hull = brush->hull}, rank);
    for (size_t i = 0; i < s->world->props.count; i++) {
        const ng_prop *other = ng_world_prop_at(s->world, i);
        const ng_kind *kind = ng_prop_kind(level, other);
        const bool is_in_the_way = !ng_kind_is_entity(kind) || (ng_kind_has_body(kind) && !is_marker);
        if (!is_in_the_way || (other->holder != 0 && !ng_prop_is_brush(other)) ||
            ng_ids_contain(ng_world_subtree(s->world, &s->prop->id), other->id))
            continue;
        if (ng_prop_is_brush(other) && ng_world_brush_shape(s->world, other).matter == NG_MATTER_SOLID)
            ng_world_visit_brush(s->world, other, test_against, s);
        else
            ng_prop_visit_body(level, &s->world->blobs, other, 0, test_against, s);
    }
}

double ng_lodging_depth(const ng_world *world, const ng_prop *prop)
{
    search s = {.world = world, .prop = prop};
    ng_prop_visit_body(world->level, &world->blobs, prop, 0, test_hull, &s);
    return s.depth;
}
