#include "tools/lagsim/walk/walk_audit.h"

#include "shared/sim/move/box_trace.h"
#include "shared/sim/move/walk_collision.h"
#include "shared/sim/world/world_brushes.h"
#include "tools/lagsim/lodging.h"

#define DEEPEST_TOUCH 1e-3

typedef struct search {
    ng_bounds bounds;
    ng_hull *box; // of those bounds, once it is needed
    ng_ray ray;
    double length;
    bool has_found;
} search;

static void visit_solids(const ng_world *world, ng_body_visitor *visit, search *s)
{
    ng_id_array brushes = {0};
    ng_world_brushes_in(world, s->bounds, &brushes);
    NG_EACH (const ng_id, id, brushes)
        if (ng_brush_stops_walkers(world, ng_world_prop(world, *id)))
            ng_world_visit_brush(world, ng_world_prop(world, *id), visit, s);
    free(brushes.items);
    for (size_t i = 0; i < world->props.count; i++) {
        const ng_prop *prop = ng_world_prop_at(world, i);
        if (!ng_kind_is_entity(ng_prop_kind(world->level, prop)))
            ng_prop_visit(world->level, &world->blobs, prop, visit, s);
    }
}

static void test_box(void *context, const ng_body *body, uint64_t rank)
{
    (void)rank;
    search *s = context;
    if (s->has_found || !ng_bounds_meet(s->bounds, ng_body_bounds(body)))
        return;
    if (s->box == NULL) {
        ng_box_hull box;
        ng_box_hull_init(&box, s->bounds);
        s->box = ng_hull_create(box.sides, NG_COUNT(box.sides));
    }
    s->has_found = ng_overlap_on_every_axis(&(ng_body){.hull = s->box}, body) > 0;
}

bool ng_is_box_in_solid(const ng_world *world, ng_bounds box)
{
    search s = {.bounds = ng_bounds_grown(box, -DEEPEST_TOUCH)};
    visit_solids(world, test_box, &s);
    free(s.box);
    return s.has_found;
}

static void test_line(void *context, const ng_body *body, uint64_t rank)
{
    (void)rank;
    search *s = context;
    s->has_found = s->has_found || ng_body_trace(body, s->ray) <= s->length;
}

bool ng_is_solid_between(const ng_world *world, ng_dvec from, ng_dvec to)
{
    search s = {ng_bounds_between(from, to), .ray = {from, ng_normalize(ng_sub(to, from))},
                .length = ng_distance(from, to)};
    if (s.length > 0)
        visit_solids(world, test_line, &s);
    return s.has_found;
}

bool ng_audit_walker(const ng_world *world, const ng_player *player, ng_error *violation)
{
    const ng_dvec feet = ng_point_vector(player->status.walker.feet);
    return !ng_is_walking(&player->status) || !ng_is_box_in_solid(world, ng_walker_box(feet)) ||
           ng_fail(violation, "%s is inside a solid, with feet at %.6f %.6f %.6f", player->name.text, feet.x,
                   feet.y, feet.z);
}
