#include "shared/placer/vicinity.h"

void ng_solid_init(ng_solid *solid, const ng_body *body, uint64_t rank)
{
    solid->body = *body;
    solid->rank = rank;
    if (body->basis != NULL) {
        solid->basis = *body->basis;
        solid->body.basis = &solid->basis;
    }
}

void ng_vicinity_init(ng_vicinity *vicinity, const ng_collision *collision, double margin)
{
    vicinity->collision = collision;
    vicinity->margin = margin;
    vicinity->region = ng_bounds_empty();
    vicinity->count = 0;
}

static void gather(void *context, const ng_body *body, uint64_t rank)
{
    ng_vicinity *vicinity = context;
    const ng_bounds bounds = ng_body_bounds(body);
    if (!ng_bounds_meet(bounds, vicinity->region))
        return;
    const size_t index = vicinity->count++;
    if (index >= NG_VICINITY_MOST)
        return;
    ng_cull_quad *quad = &vicinity->quads[index / NG_LANES];
    if (index % NG_LANES == 0)
        ng_cull_quad_clear(quad);
    ng_cull_quad_set(quad, index % NG_LANES, ng_cull_box_from(bounds));
    vicinity->bounds[index] = bounds;
    ng_solid_init(&vicinity->solids[index], body, rank);
}

void ng_vicinity_cover(ng_vicinity *vicinity, ng_bounds bounds)
{
    if (ng_bounds_hold(vicinity->region, bounds))
        return;
    vicinity->region = ng_bounds_grown(bounds, vicinity->margin);
    vicinity->count = 0;
    vicinity->collision->overlap(vicinity->collision->world, vicinity->region, gather, vicinity);
}

typedef struct relay {
    ng_bounds bounds;
    ng_solid_visitor *visit;
    void *context;
    bool goes_on;
} relay;

static void relay_body(void *context, const ng_body *body, uint64_t rank)
{
    relay *r = context;
    if (r->goes_on && ng_bounds_meet(ng_body_bounds(body), r->bounds))
        r->goes_on = r->visit(r->context, &(ng_solid){*body, .rank = rank});
}

bool ng_vicinity_visit(const ng_vicinity *vicinity, ng_bounds bounds, ng_solid_visitor *visit, void *context)
{
    if (vicinity->count > NG_VICINITY_MOST) {
        relay r = {bounds, visit, context, true};
        vicinity->collision->overlap(vicinity->collision->world, bounds, relay_body, &r);
        return r.goes_on;
    }
    const ng_cull_box box = ng_cull_box_from(bounds);
    for (size_t first = 0; first < vicinity->count; first += 64) {
        uint64_t met = 0;
        for (size_t i = first; i < vicinity->count && i < first + 64; i += NG_LANES)
            met |= (uint64_t)ng_cull_quad_meets(&vicinity->quads[i / NG_LANES], box) << (i - first);
        for (; met != 0; met &= met - 1) {
            const size_t i = first + (size_t)__builtin_ctzll(met);
            if (ng_bounds_meet(vicinity->bounds[i], bounds) && !visit(context, &vicinity->solids[i]))
                return false;
        }
    }
    return true;
}
