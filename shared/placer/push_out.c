// A best-first search. Each node is the point nearest the target that is in front of a few planes.
// If the shape is stuck there, each way out of the deepest solid adds one plane and makes a child.
// A child is never nearer than its parent, so the search can stop at the first node that is no
// nearer than the best landing so far.
//
// A shape that is stuck only in the ground rises straight out of it. Leaving each solid by the shortest way
// would move it sideways, differently at each facet.
#include "shared/placer/push_out.h"

#include "shared/placer/footing.h"

#include <string.h>

/// In map units: how much further the search goes to leave a solid that the ray has passed through.
#define INVISIBLE_REACH 256

/// In map units: the players of these games walk up no higher step, so it is furniture and not ground.
#define HIGHEST_STAIR 18

/// After a landing that overhangs a step, the search gets this many more visits to find a flat place.
#define VISITS_AFTER_STEP 6

#define MAX_PLANES 6

/// With more than this waiting, the furthest is dropped. The visits run out long before it would have its
/// turn.
#define MAX_WAITING 48

/// Once a placement has looked for the ways out of meshes this many times, each search gets only a few more
/// visits.
#define MOST_MESH_EXITS 20
#define VISITS_AFTER_MESH_EXITS 3

/// In map units: a flat place is not worth leaving for one in a mesh that may be this much nearer.
#define NEAR_ENOUGH 1.0

/// A node that waits for its visit.
typedef struct lead {
    ng_plane plane;  // the one that it adds to its parent's
    double distance; // only a lower bound, until it is located
    uint16_t serial; // the older wins a tie
    uint8_t parent;  // an index into `visited`
    bool is_located;
} lead;

typedef struct node {
    ng_dvec position;
    double distance;
    ng_plane plane;
    uint8_t parent;
    uint8_t depth; // 0 at the target
} node;

typedef struct exit_search {
    const ng_probe *probe;
    ng_target target;
    bool has_free_point;
    ng_dvec free_point;
    double tolerance, reach;
    lead waiting[MAX_WAITING]; // the nearest is last
    node visited[NG_PUSH_OUT_MAX_VISITS];
    size_t lead_count, waiting_count, visit_count;
    ng_landing best;
    ng_score to_beat;
} exit_search;

_Static_assert(sizeof(exit_search) <= NG_EXIT_SEARCH_SIZE, "it is kept in the scratch");

typedef struct constraints {
    ng_plane planes[MAX_PLANES];
    size_t count;
} constraints;

/// Moves `point` along the unit vector `direction` until it is on `plane`.
static inline bool slide_onto(ng_dvec *point, ng_dvec direction, ng_plane plane)
{
    const double rate = ng_dot(direction, plane.normal);
    if (fabs(rate) < 1e-6)
        return false;
    *point = ng_along(*point, direction, -ng_plane_height(plane, *point) / rate);
    return true;
}

static inline bool is_behind(const exit_search *s, ng_dvec point, ng_plane plane)
{
    return ng_plane_height(plane, point) < -s->tolerance;
}

/// The point nearest `on_face` where the first plane meets plane `last`, in front of those between.
static bool find_on_line(const exit_search *s, const constraints *all, size_t last, ng_dvec on_face,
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

/// The point nearest the target that is in front of all the planes. The parent's point is behind the first,
/// so the answer lies on that plane: alone, where it meets one other, or where it meets two.
static bool find_nearest(const exit_search *s, const constraints *all, ng_dvec *point)
{
    ng_dvec on_face = s->target.position;
    slide_onto(&on_face, all->planes[0].normal, all->planes[0]);
    *point = on_face;
    for (size_t i = 1; i < all->count; i++)
        if (is_behind(s, *point, all->planes[i]) && !find_on_line(s, all, i, on_face, point))
            return false;
    return true;
}

static bool comes_before(const lead *a, const lead *b)
{
    return a->distance < b->distance || (a->distance == b->distance && a->serial < b->serial);
}

static void enqueue(exit_search *s, const lead *added)
{
    if (s->waiting_count == MAX_WAITING) {
        if (comes_before(s->waiting, added))
            return;
        memmove(s->waiting, s->waiting + 1, --s->waiting_count * sizeof(*s->waiting));
    }
    size_t place = s->waiting_count++;
    for (; place > 0 && comes_before(&s->waiting[place - 1], added); place--)
        s->waiting[place] = s->waiting[place - 1];
    s->waiting[place] = *added;
}

static double longest_reach(const ng_probe *probe)
{
    return 2 * probe->radius + (probe->rules->stops_no_rays != 0 ? INVISIBLE_REACH * probe->unit : 0);
}

static double farthest(const exit_search *s)
{
    return ng_min(s->reach, s->to_beat.cost);
}

/// Most children are never reached, so each waits with only a bound on its distance.
static void add_child(exit_search *s, const node *parent, const ng_plane *plane)
{
    const double least = ng_max(-ng_plane_height(*plane, s->target.position), parent->distance);
    if (parent->depth == MAX_PLANES || least >= farthest(s))
        return;
    enqueue(s, &(lead){*plane, least, (uint16_t)s->lead_count++, .parent = (uint8_t)(parent - s->visited)});
}

/// False if no point is in front of all its planes.
static bool locate(const exit_search *s, const lead *from, node *n)
{
    constraints all;
    all.planes[0] = from->plane;
    all.count = 1;
    for (const node *above = &s->visited[from->parent]; above->depth > 0; above = &s->visited[above->parent])
        all.planes[all.count++] = above->plane;
    *n = (node){.plane = from->plane, .parent = from->parent, .depth = (uint8_t)all.count};
    if (!find_nearest(s, &all, &n->position))
        return false;
    n->distance = ng_distance(n->position, s->target.position);
    return true;
}

static bool repeats_a_visit(const exit_search *s, const node *n)
{
    for (size_t i = s->visit_count; i > 0 && s->visited[i - 1].distance > n->distance - s->tolerance; i--)
        if (ng_distance(s->visited[i - 1].position, n->position) < s->tolerance)
            return true;
    return false;
}

/// It is put after the visited nodes. NULL if none is left that could beat the best landing.
static node *nearest_unvisited(exit_search *s)
{
    node *found = &s->visited[s->visit_count];
    while (s->waiting_count > 0) {
        lead next = s->waiting[--s->waiting_count];
        if (next.distance + NG_PLACER_GRID * s->probe->unit >= s->to_beat.cost)
            return NULL;
        if (!locate(s, &next, found) || (!next.is_located && found->distance >= farthest(s)))
            continue;
        if (!next.is_located) {
            next.distance = found->distance;
            next.is_located = true;
            enqueue(s, &next);
        } else if (!repeats_a_visit(s, found)) {
            return found;
        }
    }
    return NULL;
}

/// A free point close to the target, on the user's side of any wall. Most searches never need it.
static ng_dvec free_point(exit_search *s)
{
    if (!s->has_free_point) {
        const ng_probe *probe = s->probe;
        const double rise = ng_distance(probe->centre, probe->base) - s->target.height;
        const double headroom = rise > 0 ? ng_probe_trace(probe, s->target.on_ray, probe->up, rise) : 0;
        s->free_point = ng_along(s->target.on_ray, probe->up, headroom < rise ? headroom / 2 : rise);
        s->has_free_point = true;
    }
    return s->free_point;
}

/// The verdict is NG_PLACED only if the free `position` leads to the best landing so far.
static ng_verdict try_landing(exit_search *s, ng_dvec position)
{
    const ng_probe *probe = s->probe;
    // The far side of a thin wall or a table top is free too, and may be in sight.
    const bool may_have_crossed = !s->target.is_in_wall && ng_distance(position, s->target.position) > 0;
    if (may_have_crossed && !ng_probe_line_is_clear(probe, free_point(s), ng_add(position, probe->centre)))
        return NG_NO_ROOM;
    const ng_landing landing = ng_land(probe, position, &s->to_beat);
    if (landing.placement.verdict == NG_PLACED)
        s->to_beat = (ng_score){s->to_beat.goal, ng_landing_cost(probe, &landing, s->to_beat.goal),
                                landing.support.step};
    if (landing.placement.verdict == NG_PLACED || s->best.placement.verdict == NG_NO_ROOM)
        s->best = landing;
    return landing.placement.verdict;
}

/// Adds children of `from` that move the shape, which is free at `position`, back from a ledge.
static void seek_footing(exit_search *s, const node *from, ng_dvec position)
{
    ng_plane exits[NG_FOOTING_MAX_EXITS];
    const size_t count = ng_footing_exits(s->probe, position, exits);
    if (count > 0)
        s->reach = longest_reach(s->probe);
    for (size_t i = 0; i < count; i++)
        add_child(s, from, &exits[i]);
}

static void visit_free(exit_search *s, const node *free_node, bool may_continue)
{
    const ng_probe *probe = s->probe;
    // The shortest way out of a steep slope leads up it, so a level way is tried too, which leads to its
    // foot.
    const ng_plane no_higher = {probe->down, ng_dot(probe->down, s->target.position)};
    const ng_verdict verdict = try_landing(s, free_node->position);
    if (verdict == NG_PERCHED && may_continue)
        seek_footing(s, free_node, free_node->position);
    if (verdict == NG_TOO_STEEP && is_behind(s, free_node->position, no_higher))
        add_child(s, free_node, &no_higher);
}

/// Tries rising straight out of the ground. Returns true if the upward exits need not be searched.
static bool try_climbing(exit_search *s, const node *stuck, double climb)
{
    const ng_probe *probe = s->probe;
    const double step = ng_highest_step(probe, stuck->position, climb, 0);
    if (step > 0 && (s->to_beat.step > 0 || stuck->distance + NG_STEP_COST * step >= s->to_beat.cost))
        return true;
    ng_dvec raised = ng_along(stuck->position, probe->up, climb);
    if (step > HIGHEST_STAIR * probe->unit || !ng_probe_climb(probe, &raised, probe->highest_climb - climb))
        return false;
    const ng_verdict verdict = try_landing(s, raised);
    if (verdict == NG_PERCHED)
        seek_footing(s, stuck, raised);
    return verdict == NG_PLACED;
}

static void visit_stuck(exit_search *s, const node *stuck, ng_exits *exits)
{
    const ng_probe *probe = s->probe;
    const bool has_climbed = exits->climb < HUGE_VAL && try_climbing(s, stuck, exits->climb);
    const bool is_settled =
        s->to_beat.step == 0 && s->to_beat.cost < stuck->distance + NEAR_ENOUGH * probe->unit;
    if (exits->mesh.solid.body.hull != NULL && !is_settled) {
        exits->farthest = ng_min(exits->farthest, stuck->distance + s->to_beat.cost);
        ng_probe_find_mesh_exits(probe, free_point(s), exits);
    }
    if (exits->is_invisible)
        s->reach = longest_reach(probe);
    // A user who aims at the floor inside a clip or a monster does not want the shape on top of it.
    const bool stays_level = has_climbed || exits->is_invisible;
    for (const ng_plane *exit = exits->planes; exit < exits->planes + exits->count; exit++)
        if (!stays_level || fabs(ng_dot(exit->normal, probe->up)) < NG_FLOOR_NORMAL)
            add_child(s, stuck, exit);
}

ng_landing ng_push_out(const ng_probe *probe, ng_target target, size_t visits, ng_score to_beat)
{
    // Not zeroed: the nodes are large, and most searches use two or three.
    exit_search *s = probe->memory->exit_search;
    s->probe = probe;
    s->target = target;
    s->has_free_point = false;
    s->tolerance = NG_PLACER_EXACT / 2 * probe->unit;
    s->reach = 2 * probe->radius;
    s->visited[0] = (node){.position = target.position};
    s->lead_count = s->waiting_count = s->visit_count = 0;
    s->best = (ng_landing){.placement.verdict = NG_NO_ROOM};
    s->to_beat = to_beat;
    for (const node *next = s->visited; next != NULL;) {
        if (probe->memory->mesh_exit_count >= MOST_MESH_EXITS &&
            visits > s->visit_count + VISITS_AFTER_MESH_EXITS)
            visits = s->visit_count + VISITS_AFTER_MESH_EXITS;
        s->visit_count++;
        ng_exits exits;
        exits.farthest = next->distance + ng_min(longest_reach(probe), s->to_beat.cost);
        exits.highest_climb = probe->highest_climb;
        const bool may_continue =
            s->visit_count < visits && !ng_collision_cache_is_over_budget(&probe->memory->cache);
        if (!ng_probe_is_stuck(probe, next->position, NG_PLACER_EXACT, may_continue ? &exits : NULL))
            visit_free(s, next, may_continue);
        else if (may_continue)
            visit_stuck(s, next, &exits);
        if (s->to_beat.step > 0 && visits > s->visit_count + VISITS_AFTER_STEP)
            visits = s->visit_count + VISITS_AFTER_STEP;
        next = may_continue ? nearest_unvisited(s) : NULL;
    }
    return s->best;
}
