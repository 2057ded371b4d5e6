#include "server/merge/walls.h"

#include "shared/geometry/expansion.h"
#include "shared/sim/world/map_collision.h"

/// In units. An export, and then a map editor, may round a brush's points.
#define ROUNDING 1.0

/// A prop's hulls, one by one, against a level's solids.
typedef struct search {
    const ng_level *level;
    const bool *is_known; // by the number of a solid: it is passed over; may be NULL
    const ng_body *body;
    ng_bounds bounds;
    size_t hulls_left; // to look for
    size_t found;
    bool has_match;
} search;

static void compare_brush(void *context, uint64_t index)
{
    search *s = context;
    const ng_hull *brush = s->level->brushes.items[index].hull;
    if (s->is_known != NULL && s->is_known[s->level->brushes.items[index].solid])
        return;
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

static size_t count_matches(search s, const ng_merge_maps *maps, const ng_prop *prop)
{
    ng_prop_visit(maps->to, maps->blobs, prop, find_match, &s);
    return s.found;
}

/// A door's leaf is an entity of its own, which may have stayed one.
bool ng_prop_became_brushes(const ng_merge_maps *maps, const ng_prop *prop)
{
    const ng_kind *kind = ng_prop_kind(maps->to, prop);
    const size_t fixed = kind->control.first_hull > 0 ? (size_t)kind->control.first_hull : kind->hulls.count;
    return !ng_kind_is_entity(kind) &&
           count_matches((search){maps->to, maps->is_known_solid, .hulls_left = fixed}, maps, prop) ==
               fixed &&
           count_matches((search){maps->from, .hulls_left = fixed}, maps, prop) < fixed;
}

ng_world *ng_world_of_brushes(const ng_level *level, ng_props props)
{
    ng_world *world = ng_world_create(level);
    NG_EACH (const ng_prop, prop, props)
        if (ng_prop_is_of_brushes(prop) && ng_level_allows(level, prop))
            ng_world_put_prop_from(world, *prop, props.blobs);
    return world;
}

/// A prop's hulls, one by one, against a world's solids.
typedef struct depth_search {
    const ng_world *world;
    const ng_body *body;
    double depth;
} depth_search;

static void measure_brush(void *context, const ng_body *brush, uint64_t rank)
{
    (void)rank;
    depth_search *s = context;
    s->depth = ng_max(s->depth, ng_body_depth(brush, s->body, ng_dv(0, 0, 0), ROUNDING / 2));
}

static void measure_hull(void *context, const ng_body *body, uint64_t rank)
{
    (void)rank;
    depth_search *s = context;
    s->body = body;
    ng_world_overlap_map(s->world, ng_body_bounds(body), measure_brush, s);
}

static double depth_in(const ng_world *world, const ng_level *kinds, const ng_blobs *blobs,
                       const ng_prop *prop)
{
    depth_search s = {.world = world};
    ng_prop_visit(kinds, blobs, prop, measure_hull, &s);
    return s.depth;
}

bool ng_prop_is_in_new_wall(const ng_world *from, const ng_world *to, const ng_blobs *blobs,
                            const ng_prop *prop)
{
    const double depth = depth_in(to, to->level, blobs, prop);
    return depth > 0 && depth > depth_in(from, to->level, blobs, prop) + ROUNDING / 2;
}
