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

static void consider(const search *s, const constraints *all, ng_dvec point, node *nearest)
{
    for (size_t i = 0; i < all->count; i++)
        if (ng_plane_height(all->planes[i], point) < -s->tolerance)
            return;
    const double distance = ng_distance(point, s->target.position);
    if (distance < nearest->distance) {
        nearest->position = point;
        nearest->distance = distance;
    }
}

/// The parent broke the new plane, which comes first, so the answer lies on it: inside its face,
/// on its line with one other plane, or at its corner with two.
static void find_nearest(const search *s, const constraints *all, node *nearest)
{
    const ng_plane newest = all->planes[0];
    ng_dvec on_face = s->target.position;
    slide_onto(&on_face, newest.normal, newest);
    consider(s, all, on_face, nearest);
    for (size_t i = 1; i < all->count; i++) {
        const ng_dvec line = ng_normalize(ng_cross(newest.normal, all->planes[i].normal));
        ng_dvec on_line = on_face;
        if (!slide_onto(&on_line, ng_cross(line, newest.normal), all->planes[i]))
            continue;
        consider(s, all, on_line, nearest);
        for (size_t j = i + 1; j < all->count; j++) {
            ng_dvec corner = on_line;
            if (slide_onto(&corner, line, all->planes[j]))
                consider(s, all, corner, nearest);
        }
    }
}

static void add_child(search *s, const node *parent, ng_plane plane)
{
    constraints all = {{plane}, 1};
    for (const node *above = parent; above->parent != NULL; above = above->parent) {
        if (all.count == MAX_PLANES)
            return;
        all.planes[all.count++] = above->plane;
    }
    const double farthest = 2 * s->probe->radius;
    node child = {.distance = farthest, .plane = plane, .parent = parent};
    find_nearest(s, &all, &child);
    if (child.distance == farthest)
        return;
    for (size_t i = 0; i < s->node_count; i++)
        if (fabs(s->nodes[i].distance - child.distance) < s->tolerance &&
            ng_distance(s->nodes[i].position, child.position) < s->tolerance)
            return;
    s->nodes[s->node_count++] = child;
}

static void try_landing(search *s, const node *free_node)
{
    const ng_probe *probe = s->probe;
    // The far side of a thin wall or a table top is free too, and may be in sight.
    if (!ng_probe_line_is_clear(probe, s->target.open_air, ng_add(free_node->position, probe->centre)))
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
    if (landing.placement.verdict == NG_TOO_STEEP &&
        ng_plane_height(no_higher, free_node->position) < -s->tolerance)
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
        ng_exits exits = {.count = 0};
        if (!ng_probe_is_stuck(probe, next->position, NG_PLACER_EXACT, visit < visits ? &exits : NULL))
            try_landing(&s, next);
        for (size_t i = 0; i < exits.count; i++)
            add_child(&s, next, exits.planes[i]);
    }
    return s.best;
}
