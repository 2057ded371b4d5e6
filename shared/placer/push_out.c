// A best-first search. Each node is the point nearest the target that is in front of a few planes.
// If the shape is stuck there, each way out of the deepest solid adds one plane and makes a child.
// A child is never nearer than its parent, so the search can stop at the first node that is no
// nearer than the best landing so far.
#include "shared/placer/push_out.h"

#define MAX_PLANES 6
#define MAX_NODES (1 + NG_PUSH_OUT_MAX_VISITS * NG_PROBE_MAX_EXITS)

typedef struct node {
    ng_dvec position;
    double distance;
    ng_plane plane;            // the one that it adds to its parent's
    const struct node *parent; // NULL at the target
    bool visited;
} node;

typedef struct search {
    const ng_probe *probe;
    ng_target target;
    bool has_open_air;
    ng_dvec open_air;
    double tolerance;
    node nodes[MAX_NODES];
    size_t node_count;
    ng_landing best;
    double best_cost;
} search;

typedef struct constraints {
    ng_plane planes[MAX_PLANES];
    size_t count;
} constraints;

/// Moves `point` along the unit vector `direction` until it is on `plane`.
static bool slide_onto(ng_dvec *point, ng_dvec direction, ng_plane plane)
{
    const double rate = ng_dot(direction, plane.normal);
    if (fabs(rate) < 1e-6)
        return false;
    *point = ng_along(*point, direction, -ng_plane_height(plane, *point) / rate);
    return true;
}

static bool is_behind(const search *s, ng_dvec point, ng_plane plane)
{
    return ng_plane_height(plane, point) < -s->tolerance;
}

/// The point nearest `on_face` where the first plane meets plane `last`, in front of those between.
static bool find_on_line(const search *s, const constraints *all, size_t last, ng_dvec on_face,
                         ng_dvec *point)
{
    const ng_dvec normal = all->planes[0].normal;
    const ng_dvec line = ng_normalize(ng_cross(normal, all->planes[last].normal));
    *point = on_face;
    if (!slide_onto(point, ng_cross(line, normal), all->planes[last]))
        return false;
    for (size_t i = 1; i < last; i++)
        if (is_behind(s, *point, all->planes[i]) && !slide_onto(point, line, all->planes[i]))
            return false;
    for (size_t i = 1; i < last; i++)
        if (is_behind(s, *point, all->planes[i]))
            return false;
    return true;
}

/// When the nearest point so far breaks one more plane, the next lies on that plane. The parent broke the
/// first, so the answer is inside its face, on its line with one other, or at its corner with two.
static bool find_nearest(const search *s, const constraints *all, ng_dvec *point)
{
    ng_dvec on_face = s->target.position;
    slide_onto(&on_face, all->planes[0].normal, all->planes[0]);
    *point = on_face;
    for (size_t i = 1; i < all->count; i++)
        if (is_behind(s, *point, all->planes[i]) && !find_on_line(s, all, i, on_face, point))
            return false;
    return true;
}

static void add_child(search *s, const node *parent, ng_plane plane)
{
    const double farthest = ng_min(2 * s->probe->radius, s->best_cost);
    if (-ng_plane_height(plane, s->target.position) >= farthest)
        return;
    constraints all;
    all.planes[0] = plane;
    all.count = 1;
    for (const node *above = parent; above->parent != NULL; above = above->parent) {
        if (all.count == MAX_PLANES)
            return;
        all.planes[all.count++] = above->plane;
    }
    node child = {.plane = plane, .parent = parent};
    if (!find_nearest(s, &all, &child.position))
        return;
    child.distance = ng_distance(child.position, s->target.position);
    if (child.distance >= farthest)
        return;
    for (size_t i = 0; i < s->node_count; i++)
        if (fabs(s->nodes[i].distance - child.distance) < s->tolerance &&
            ng_distance(s->nodes[i].position, child.position) < s->tolerance)
            return;
    s->nodes[s->node_count++] = child;
}

/// A free point close to the target, on the user's side of any wall. Most searches never need it.
static ng_dvec open_air(search *s)
{
    if (!s->has_open_air) {
        const ng_probe *probe = s->probe;
        const double rise = ng_distance(probe->centre, probe->base) - s->target.height;
        const double headroom = rise > 0 ? ng_probe_trace(probe, s->target.on_ray, probe->up, rise) : 0;
        s->open_air = ng_along(s->target.on_ray, probe->up, headroom < rise ? headroom / 2 : rise);
        s->has_open_air = true;
    }
    return s->open_air;
}

static void try_landing(search *s, const node *free_node)
{
    const ng_probe *probe = s->probe;
    // The far side of a thin wall or a table top is free too, and may be in sight.
    if (!ng_probe_line_is_clear(probe, open_air(s), ng_add(free_node->position, probe->centre)))
        return;
    const ng_landing landing = ng_land(probe, free_node->position);
    if (landing.placement.verdict == NG_PLACED) {
        const double cost = ng_distance(landing.placement.position, s->target.position) + landing.penalty;
        if (cost < s->best_cost) {
            s->best = landing;
            s->best_cost = cost;
        }
        return;
    }
    if (s->best.placement.verdict == NG_NO_ROOM)
        s->best = landing;
    // The shortest way out of a steep slope leads up it. Staying level leads to its foot.
    const ng_plane no_higher = {probe->down, ng_dot(probe->down, s->target.position)};
    if (landing.placement.verdict == NG_TOO_STEEP && is_behind(s, free_node->position, no_higher))
        add_child(s, free_node, no_higher);
}

static node *nearest_unvisited(search *s)
{
    node *nearest = NULL;
    for (node *next = s->nodes; next < s->nodes + s->node_count; next++)
        if (!next->visited && (nearest == NULL || next->distance < nearest->distance))
            nearest = next;
    return nearest;
}

ng_landing ng_push_out(const ng_probe *probe, ng_target target, size_t visits)
{
    search s; // not zeroed: the nodes are large, and most searches use two or three
    s.probe = probe;
    s.target = target;
    s.has_open_air = false;
    s.tolerance = NG_PLACER_EXACT / 2 * probe->unit;
    s.nodes[0] = (node){.position = target.position};
    s.node_count = 1;
    s.best = (ng_landing){.placement.verdict = NG_NO_ROOM};
    s.best_cost = HUGE_VAL;
    for (size_t visit = 1; visit <= visits && visit <= NG_PUSH_OUT_MAX_VISITS; visit++) {
        node *next = nearest_unvisited(&s);
        if (next == NULL || next->distance + NG_PLACER_GRID * probe->unit >= s.best_cost)
            break;
        next->visited = true;
        ng_exits exits;
        exits.count = 0;
        if (!ng_probe_is_stuck(probe, next->position, NG_PLACER_EXACT, visit < visits ? &exits : NULL))
            try_landing(&s, next);
        for (size_t i = 0; i < exits.count; i++)
            add_child(&s, next, exits.planes[i]);
    }
    return s.best;
}
