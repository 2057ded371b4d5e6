#include "shared/placer/probe.h"

ng_probe ng_probe_make(const ng_collision *collision, const ng_place_query *query)
{
    ng_probe probe = {.collision = collision,
                      .query = query,
                      .unit = query->unit > 0 ? query->unit : 1,
                      .up = ng_length(query->up) > 0 ? query->up : ng_unit_axis(2),
                      .local = ng_bounds_empty()};
    probe.up_index = ng_major_axis(probe.up);
    probe.local_up = ng_major_axis(ng_to_local(&query->basis, probe.up));
    probe.down = ng_sub(ng_dv(0, 0, 0), probe.up);
    for (size_t i = 0; i < query->hull_count; i++)
        probe.local = ng_bounds_union(probe.local, query->hulls[i]->bounds);
    probe.local = ng_bounds_stretched(probe.local, ng_add(query->growth, ng_dv(1, 1, 1)));
    probe.turned = ng_bounds_turned(probe.local, &query->basis);
    const ng_dvec half = ng_bounds_half(probe.local);
    const double half_height = half.axis[probe.local_up];
    probe.centre = ng_bounds_centre(probe.turned);
    probe.base = ng_along(probe.centre, probe.down, half_height);
    probe.radius = ng_length(half);
    probe.footprint_radius = ng_length(ng_along(half, ng_unit_axis(probe.local_up), -half_height));
    return probe;
}

double ng_probe_trace(const ng_probe *probe, ng_dvec from, ng_dvec direction, double length)
{
    return probe->collision->trace(probe->collision->world, (ng_ray){from, direction}, length);
}

bool ng_probe_line_is_clear(const ng_probe *probe, ng_dvec from, ng_dvec to)
{
    const double length = ng_distance(from, to);
    return length < 1e-9 * probe->unit ||
           ng_probe_trace(probe, from, ng_normalize(ng_sub(to, from)), length) >= length;
}

bool ng_probe_is_floor(const ng_probe *probe, ng_dvec normal)
{
    return ng_dot(normal, probe->up) >= NG_FLOOR_NORMAL;
}

static ng_body shape_part(const ng_probe *probe, size_t index)
{
    return (ng_body){
        .hull = probe->query->hulls[index], .basis = &probe->query->basis, .growth = probe->query->growth};
}

/// Comparing bounds is far cheaper than comparing hulls, and most parts of furniture are far apart.
static bool may_meet(const ng_body *part, ng_dvec from, ng_dvec to, ng_bounds solid)
{
    const ng_bounds bounds = ng_body_bounds(part);
    return ng_bounds_meet(ng_bounds_union(ng_bounds_moved(bounds, from), ng_bounds_moved(bounds, to)), solid);
}

static void visit_nearby(const ng_probe *probe, ng_bounds bounds, ng_body_visitor *visit, void *context)
{
    probe->collision->overlap(probe->collision->world, bounds, visit, context);
}

typedef struct deepest_query {
    const ng_probe *probe;
    ng_dvec position;
    double touching;
    bool wants_deepest; // or else any will do
    double depth;
    uint64_t rank;
    ng_body solid, part;
    ng_basis solid_basis; // a visited body's basis lasts only as long as the visit
} deepest_query;

static void keep_deepest(void *context, const ng_body *solid, uint64_t rank)
{
    deepest_query *query = context;
    const ng_bounds bounds = ng_body_bounds(solid);
    for (size_t i = 0; i < query->probe->query->hull_count && (query->wants_deepest || query->depth == 0);
         i++) {
        const ng_body part = shape_part(query->probe, i);
        if (!may_meet(&part, query->position, query->position, bounds))
            continue;
        // What is shallower than the deepest so far need not be measured to the end.
        const double depth =
            ng_body_depth(solid, &part, query->position, ng_max(query->touching, query->depth * (1 - 1e-9)));
        if (depth < query->depth || (depth == query->depth && rank >= query->rank))
            continue;
        query->depth = depth;
        query->rank = rank;
        query->part = part;
        query->solid = *solid;
        if (solid->basis != NULL) {
            query->solid_basis = *solid->basis;
            query->solid.basis = &query->solid_basis;
        }
    }
}

typedef struct exit_query {
    const deepest_query *stuck;
    ng_exits *exits;
} exit_query;

static bool keep_nearest_exits(void *context, ng_plane plane)
{
    const exit_query *query = context;
    ng_exits *exits = query->exits;
    const double height = ng_plane_height(plane, query->stuck->position);
    size_t place = 0;
    for (size_t i = 0; i < exits->count; i++) {
        if (ng_dot(exits->planes[i].normal, plane.normal) > 1 - 1e-9)
            return true;
        place += ng_plane_height(exits->planes[i], query->stuck->position) >= height;
    }
    if (place == NG_PROBE_MAX_EXITS ||
        !ng_body_has_facet(&query->stuck->solid, &query->stuck->part, plane.normal))
        return true;
    exits->count += exits->count < NG_PROBE_MAX_EXITS;
    for (size_t i = exits->count - 1; i > place; i--)
        exits->planes[i] = exits->planes[i - 1];
    exits->planes[place] = plane;
    return true;
}

bool ng_probe_is_stuck(const ng_probe *probe, ng_dvec position, double touching, ng_exits *exits)
{
    deepest_query stuck = {.probe = probe,
                           .position = position,
                           .touching = touching * probe->unit,
                           .wants_deepest = exits != NULL};
    visit_nearby(probe, ng_bounds_moved(probe->turned, position), keep_deepest, &stuck);
    if (stuck.depth > 0 && exits != NULL) {
        exits->count = 0;
        ng_body_expand(&stuck.solid, &stuck.part, keep_nearest_exits, &(exit_query){&stuck, exits});
    }
    return stuck.depth > 0;
}

bool ng_probe_box_is_stuck(const ng_probe *probe, ng_dvec position, ng_bounds local)
{
    ng_box_hull box;
    ng_box_hull_init(&box, local);
    const ng_hull *hulls[] = {&box.hull};
    ng_place_query query = *probe->query;
    query.hulls = hulls;
    query.hull_count = 1;
    query.growth = ng_dv(0, 0, 0);
    const ng_probe box_probe = ng_probe_make(probe->collision, &query);
    return ng_probe_is_stuck(&box_probe, position, NG_PLACER_TOUCH, NULL);
}

typedef struct fall_query {
    const ng_probe *probe;
    ng_dvec position;
    ng_contact first;
    bool landed;
} fall_query;

static void keep_first_contact(void *context, const ng_body *solid, uint64_t rank)
{
    (void)rank; // ties go to the more level surface, and nothing else of a contact is used
    fall_query *query = context;
    const ng_probe *probe = query->probe;
    const double touching = NG_PLACER_TOUCH * probe->unit;
    const ng_bounds bounds = ng_body_bounds(solid);
    for (size_t i = 0; i < probe->query->hull_count; i++) {
        const ng_body part = shape_part(probe, i);
        const ng_dvec end =
            ng_along(query->position, probe->down, ng_max(query->first.distance, 0) + probe->unit);
        ng_contact contact;
        if (!may_meet(&part, query->position, end, bounds) ||
            !ng_body_sweep(solid, &part, (ng_ray){query->position, probe->down}, touching, &contact))
            continue;
        // The allowance lets the shape slide past walls that it touches; it should not sink into floors.
        const double level = ng_dot(contact.normal, probe->up);
        if (ng_probe_is_floor(probe, contact.normal))
            contact.distance -= touching / level;
        if (contact.distance < query->first.distance ||
            (contact.distance == query->first.distance && level > ng_dot(query->first.normal, probe->up))) {
            query->first = contact;
            query->landed = true;
        }
    }
}

static bool fall(const ng_probe *probe, ng_dvec position, double length, ng_contact *contact)
{
    fall_query query = {.probe = probe, .position = position, .first = {.distance = length}};
    const ng_bounds start = ng_bounds_moved(probe->turned, position);
    const ng_bounds end = ng_bounds_moved(start, ng_scale(probe->down, length + probe->unit));
    visit_nearby(probe, ng_bounds_union(start, end), keep_first_contact, &query);
    *contact = query.first;
    return query.landed;
}

bool ng_probe_fall(const ng_probe *probe, ng_dvec position, double length, ng_contact *contact)
{
    // Nearly every shape is on its floor already, and a short sweep meets far fewer solids.
    return fall(probe, position, ng_min(length, probe->unit), contact) ||
           fall(probe, position, length, contact);
}
