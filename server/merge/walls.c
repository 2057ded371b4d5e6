#include "server/merge/walls.h"

#include "shared/geometry/expansion.h"

/// In units. An export, and then a map editor, may round a brush's points.
#define ROUNDING 1.0

/// A prop's hulls, one by one, against a level's solids.
typedef struct search {
    const ng_level *level;
    const ng_body *body;
    ng_bounds bounds;
    size_t hulls_left; // to look for
    size_t found;
    bool has_match;
    double depth;
} search;

static void compare_brush(void *context, uint64_t index)
{
    search *s = context;
    const ng_hull *brush = s->level->brushes.items[index].hull;
    s->has_match = s->has_match || (brush->side_count == s->body->hull->side_count &&
                                    ng_distance(brush->bounds.low, s->bounds.low) <= ROUNDING &&
                                    ng_distance(brush->bounds.high, s->bounds.high) <= ROUNDING);
}

static void find_match(void *context, const ng_body *body, uint64_t rank)
{
    (void)rank;
    search *s = context;
    if (s->hulls_left == 0)
        return;
    s->hulls_left--;
    s->body = body;
    s->bounds = ng_body_tight_bounds(body);
    s->has_match = false;
    ng_bvh_overlap(&s->level->solids, s->bounds, compare_brush, s);
    s->found += s->has_match;
}

static size_t count_matches(const ng_level *level, const ng_level *kinds, const ng_prop *prop, size_t hulls)
{
    search s = {level, .hulls_left = hulls};
    ng_prop_visit(kinds, prop, find_match, &s);
    return s.found;
}

/// A door's leaf is an entity of its own, which may have stayed one.
bool ng_prop_became_brushes(const ng_level *from, const ng_level *to, const ng_prop *prop)
{
    const ng_kind *kind = ng_prop_kind(to, prop);
    const size_t fixed = kind->control.first_hull > 0 ? (size_t)kind->control.first_hull : kind->hulls.count;
    return !ng_kind_is_entity(kind) && count_matches(to, to, prop, fixed) == fixed &&
           count_matches(from, to, prop, fixed) < fixed;
}

static void measure_brush(void *context, uint64_t index)
{
    search *s = context;
    const ng_body brush = {.hull = s->level->brushes.items[index].hull};
    s->depth = ng_max(s->depth, ng_body_depth(&brush, s->body, ng_dv(0, 0, 0), ROUNDING / 2));
}

static void measure_hull(void *context, const ng_body *body, uint64_t rank)
{
    (void)rank;
    search *s = context;
    s->body = body;
    ng_bvh_overlap(&s->level->solids, ng_body_bounds(body), measure_brush, s);
}

static double depth_in(const ng_level *level, const ng_level *kinds, const ng_prop *prop)
{
    search s = {.level = level};
    ng_prop_visit(kinds, prop, measure_hull, &s);
    return s.depth;
}

bool ng_prop_is_in_new_wall(const ng_level *from, const ng_level *to, const ng_prop *prop)
{
    const double depth = depth_in(to, to, prop);
    return depth > 0 && depth > depth_in(from, to, prop) + ROUNDING / 2;
}
