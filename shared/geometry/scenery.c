#include "shared/geometry/scenery.h"

#include "shared/geometry/bvh.h"

#include <stdatomic.h>

typedef struct piece {
    ng_body body;
    ng_basis basis;
} piece;

typedef struct shared_scratch {
    atomic_flag is_taken;
    unsigned char bytes[NG_PLACE_SCRATCH_SIZE];
} shared_scratch;

struct ng_scenery {
    ng_bvh tree; // items are indices into `pieces`
    piece *pieces;
    shared_scratch *scratch;
};

ng_scenery *ng_scenery_build(const ng_body *bodies, size_t count)
{
    piece *pieces = ng_alloc(count, sizeof(*pieces));
    ng_bvh_entry *entries = ng_alloc(count, sizeof(*entries));
    for (uint32_t i = 0; i < count; i++) {
        pieces[i].body = bodies[i];
        if (bodies[i].basis != NULL) {
            pieces[i].basis = *bodies[i].basis;
            pieces[i].body.basis = &pieces[i].basis;
        }
        entries[i] = (ng_bvh_entry){ng_cull_box_from(ng_body_bounds(&bodies[i])), i};
    }
    ng_scenery *scenery = ng_alloc(1, sizeof(*scenery));
    *scenery = (ng_scenery){ng_bvh_build(entries, count), pieces, ng_alloc_unset(1, sizeof(shared_scratch))};
    atomic_flag_clear(&scenery->scratch->is_taken);
    ng_free(entries);
    return scenery;
}

void ng_scenery_destroy(ng_scenery *scenery)
{
    if (scenery == NULL)
        return;
    ng_bvh_free(&scenery->tree);
    ng_free(scenery->pieces);
    ng_free(scenery->scratch);
    ng_free(scenery);
}

typedef struct scenery_trace {
    const ng_scenery *scenery;
    ng_ray ray;
    double nearest;
} scenery_trace;

static double trace_piece(void *context, uint64_t index)
{
    scenery_trace *query = context;
    const double distance = ng_body_trace(&query->scenery->pieces[index].body, query->ray);
    return query->nearest = ng_min(query->nearest, ng_max(distance, 0));
}

static double trace_scenery(const void *scenery, ng_ray ray, double length)
{
    scenery_trace query = {scenery, ray, length};
    ng_bvh_trace(&query.scenery->tree, ray, length, trace_piece, &query);
    return query.nearest;
}

typedef struct scenery_overlap {
    const ng_scenery *scenery;
    ng_body_visitor *visit;
    void *context;
} scenery_overlap;

static void visit_piece(void *context, uint64_t index)
{
    const scenery_overlap *query = context;
    query->visit(query->context, &query->scenery->pieces[index].body, index);
}

static void overlap_scenery(const void *scenery, ng_bounds bounds, ng_body_visitor *visit, void *context)
{
    scenery_overlap query = {scenery, visit, context};
    ng_bvh_overlap(&query.scenery->tree, bounds, visit_piece, &query);
}

ng_collision ng_scenery_collision(const ng_scenery *scenery)
{
    return scenery != NULL ? (ng_collision){scenery, trace_scenery, .overlap = overlap_scenery}
                           : (ng_collision){0};
}

void *ng_scenery_take_scratch(const ng_collision *collision)
{
    if (collision->overlap != overlap_scenery)
        return NULL;
    const ng_scenery *scenery = collision->world;
    return atomic_flag_test_and_set(&scenery->scratch->is_taken) ? NULL : scenery->scratch->bytes;
}

void ng_scenery_return_scratch(const ng_collision *collision)
{
    const ng_scenery *scenery = collision->world;
    atomic_flag_clear(&scenery->scratch->is_taken);
}
