#include "shared/sim/place/drop.h"

#include "shared/sim/events/selection.h"
#include "shared/sim/place/fall.h"
#include "shared/sim/place/place_request.h"
#include "shared/sim/place/prop_index.h"
#include "shared/sim/place/surroundings.h"

/// For all the searches of one Drop. Each tests some tens of props, unless it is in a pile.
#define MOST_PROPS_TESTED 200000

/// The dropped props are looked up in `tree`, since the world still has their old positions.
typedef struct drop_state {
    const ng_world *world;
    ng_prop *props;
    size_t count;
    ng_fall *falls;
    ng_point *shifts; // how far each has gone since it landed
    ng_tree tree;     // items are indices into `props`
    ng_tree_ref *leaves;
    ng_surroundings surroundings;
    size_t *props_tested;
} drop_state;

typedef struct drop_search {
    const drop_state *d;
    ng_bounds bounds;
    ng_body_visitor *visit;
    void *context;
} drop_search;

static void visit_drop_obstacle(const drop_search *s, const ng_prop *prop)
{
    if (!ng_bounds_meet(ng_prop_extent(s->d->world->level, &s->d->world->blobs, prop), s->bounds))
        return;
    ++*s->d->props_tested;
    ng_surroundings_visit_prop(&s->d->surroundings, prop, s->visit, s->context);
}

static void visit_resting(void *context, uint64_t key)
{
    const drop_search *s = context;
    const ng_id id = ng_id_from_key(key);
    if (bsearch(&id, s->d->props, s->d->count, sizeof(ng_prop), ng_id_compare) == NULL)
        visit_drop_obstacle(s, ng_world_prop(s->d->world, id));
}

static void visit_dropped(void *context, uint64_t index)
{
    const drop_search *s = context;
    visit_drop_obstacle(s, &s->d->props[index]);
}

static void overlap_for_drop(const void *context, ng_bounds bounds, ng_body_visitor *visit,
                             void *visit_context)
{
    drop_search s = {context, bounds, visit, visit_context};
    ng_surroundings_visit_map(&s.d->surroundings, bounds, visit, visit_context);
    ng_tree_overlap(&s.d->world->prop_tree, bounds, visit_resting, &s);
    ng_tree_overlap(&s.d->tree, bounds, visit_dropped, &s);
}

static ng_placement find_free_place(drop_state *d, const ng_prop *prop)
{
    const ng_level *level = d->world->level;
    const ng_dvec position = ng_point_vector(prop->pose.position);
    if (*d->props_tested > MOST_PROPS_TESTED)
        return (ng_placement){.verdict = NG_NO_ROOM};
    d->surroundings.mover = ng_prop_kind(level, prop);
    ng_place_request request;
    ng_place_request_init(&request, level, &d->world->blobs, prop);
    if (request.query.basis.axis[2].z < 1 ||
        prop->travel != 0) { // the placer takes only upright hulls at rest
        const ng_bounds bounds =
            ng_bounds_moved(ng_prop_body_bounds(level, &d->world->blobs, prop, 0), ng_scale(position, -1));
        ng_place_request_use_box(
            &request, ng_box_with_clearance(bounds, request.rules.is_whole ? NG_ENTITY_CLEARANCE : 0));
    }
    request.query.ray = (ng_ray){position, ng_dv(0, 0, -1)};
    request.query.scratch = d->world->place_scratch;
    request.rules.has_fallen = true;
    return ng_place_request_run(&request, &(ng_collision){d, .overlap = overlap_for_drop});
}

static void insert_leaf(drop_state *d, size_t index)
{
    d->leaves[index] =
        ng_tree_insert(&d->tree, ng_prop_extent(d->world->level, &d->world->blobs, &d->props[index]), index);
}

/// `shift` is how far the prop that it landed on has been moved. With no free place it goes back to its
/// start.
static ng_verdict move_to_free_place(drop_state *d, size_t index, ng_point shift)
{
    ng_prop *prop = &d->props[index];
    const ng_point landed = prop->pose.position;
    if (d->leaves[index] != 0)
        ng_tree_remove(&d->tree, d->leaves[index]);
    prop->pose.position = ng_point_add(landed, shift);
    const ng_placement place = find_free_place(d, prop);
    const ng_point end = place.verdict == NG_PLACED ? ng_point_from(place.position)
                                                    : ng_world_prop(d->world, prop->id)->pose.position;
    prop->pose.position = end;
    d->shifts[index] = (ng_point){end.x - landed.x, end.y - landed.y, end.z - landed.z};
    insert_leaf(d, index);
    return place.verdict;
}

/// The order in which overlaps are resolved: a later rank is moved out of the way of an earlier one.
typedef enum precedence {
    PLAIN_PROP,
    STANDING_ENTITY,
    FALLEN_ENTITY,
    PRECEDENCE_COUNT,
} precedence;

static precedence precedence_of(const drop_state *d, size_t index)
{
    if (!ng_kind_is_entity(ng_prop_kind(d->world->level, &d->props[index])))
        return PLAIN_PROP;
    return d->falls[index].distance == 0 ? STANDING_ENTITY : FALLEN_ENTITY;
}

/// For the landed props of one rank, from the bottom up. A plain prop moves only if it overlaps one of
/// `bodies`, or the prop under it has moved.
static ng_verdict resolve_overlaps(drop_state *d, const ng_prop_index *landed, const ng_prop_index *bodies,
                                   precedence rank)
{
    ng_verdict verdict = NG_PLACED;
    for (size_t i = landed->entries.count; i-- > 0;) {
        const ng_indexed_prop *entry = &landed->entries.items[i];
        const size_t index = (size_t)(entry->prop - d->props);
        if (precedence_of(d, index) != rank)
            continue;
        const ng_prop *carrier = d->falls[index].carrier;
        const ng_point shift = carrier != NULL ? d->shifts[carrier - d->props] : (ng_point){0};
        if (rank != PLAIN_PROP || !ng_point_equal(shift, (ng_point){0}) ||
            ng_prop_index_next(bodies, 0, entry->bounds) < bodies->entries.count) {
            const ng_verdict found = move_to_free_place(d, index, shift);
            verdict = found != NG_PLACED ? found : verdict;
        }
    }
    return verdict;
}

static ng_verdict lower(drop_state *d, ng_prop_index *landed)
{
    ng_verdict verdict = NG_PLACED;
    ng_measure_falls(d->world, d->props, d->count, d->falls);
    for (size_t i = 0; i < d->count; i++) {
        ng_prop *prop = &d->props[i];
        prop->pose.position =
            ng_point_from(ng_sub(ng_point_vector(prop->pose.position), ng_dv(0, 0, d->falls[i].distance)));
        if (precedence_of(d, i) == PLAIN_PROP)
            insert_leaf(d, i);
        const ng_bounds core =
            ng_bounds_grown(ng_prop_bounds(d->world->level, &d->world->blobs, prop), -NG_PLACER_TOUCH / 4);
        if (d->falls[i].has_landed)
            NG_PUSH(landed->entries, (ng_indexed_prop){prop, core});
        else
            verdict = NG_NO_FLOOR;
    }
    ng_prop_index_build(landed);
    return verdict;
}

ng_verdict ng_drop(const ng_world *world, ng_prop *props, size_t count)
{
    size_t props_tested = 0;
    drop_state d = {world,
                    props,
                    count,
                    .falls = ng_alloc(count, sizeof(ng_fall)),
                    .shifts = ng_alloc(count, sizeof(ng_point)),
                    .leaves = ng_alloc(count, sizeof(ng_tree_ref)),
                    .surroundings.world = world,
                    .props_tested = &props_tested};
    ng_prop_index landed = {0};
    ng_verdict verdict = lower(&d, &landed);
    ng_prop_index bodies = ng_world_index_props(world, &landed, ng_kind_has_body, props, count);
    for (precedence rank = PLAIN_PROP; rank < PRECEDENCE_COUNT; rank++) {
        const ng_verdict found = resolve_overlaps(&d, &landed, &bodies, rank);
        verdict = verdict == NG_PLACED ? found : verdict;
    }
    ng_prop_index_free(&bodies);
    ng_prop_index_free(&landed);
    ng_tree_free(&d.tree);
    ng_free(d.leaves);
    ng_free(d.shifts);
    ng_free(d.falls);
    return verdict;
}
