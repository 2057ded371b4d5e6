// What the tests of scenery share.
#pragma once

#include "shared/math/trig.h"
#include "tests/support/check.h"
#include "tools/bench/geometry/mesh_scenes.h"

#define OK(call) CHECK((call) == NG_OK, "%s", #call)

#define MOST_BODIES 16

/// It owns the hulls. Start with all zero.
typedef struct scene {
    ng_body bodies[MOST_BODIES];
    size_t count;
    ng_scenery *scenery;
    ng_collision collision;
} scene;

static inline ng_hull *box_hull(ng_bounds bounds)
{
    ng_hull *hull = NULL;
    OK(ng_hull_create_box(bounds, &hull));
    return hull;
}

static inline ng_hull *centred_box(ng_dvec half)
{
    return box_hull(ng_bounds_around(ng_dv(0, 0, 0), half));
}

static inline ng_hull *soup_hull(const ng_soup *soup)
{
    const ng_mesh_desc desc = ng_soup_desc(soup);
    ng_hull *hull = NULL;
    OK(ng_hull_create_mesh(&desc, &hull));
    return hull;
}

static inline void scene_add(scene *s, ng_body body)
{
    s->bodies[s->count++] = body;
    ng_scenery_destroy(s->scenery);
    OK(ng_scenery_create(s->bodies, s->count, &s->scenery));
    s->collision = ng_scenery_collision(s->scenery);
}

static inline void scene_free(scene *s)
{
    ng_scenery_destroy(s->scenery);
    for (size_t i = 0; i < s->count; i++)
        ng_hull_destroy((ng_hull *)s->bodies[i].hull);
}

static inline ng_basis yawed(double degrees)
{
    const ng_sincos turn = ng_sincos_degrees(degrees);
    return (ng_basis){{ng_dv(turn.cos, turn.sin, 0), ng_dv(-turn.sin, turn.cos, 0), ng_unit_axis(2)}};
}

static inline ng_place_query aimed(ng_hull *const *shape, ng_dvec eye, ng_dvec point)
{
    return (ng_place_query){{eye, ng_sub(point, eye)}, .hulls = (const ng_hull *const *)shape, 1};
}

static inline ng_placement place_in(const scene *s, ng_place_query query)
{
    ng_placement placement;
    OK(ng_place(&s->collision, &query, &placement));
    return placement;
}

static inline ng_dvec placed_at(const scene *s, ng_place_query query)
{
    const ng_placement placement = place_in(s, query);
    CHECK(placement.verdict == NG_PLACED, "%s", ng_verdict_text(placement.verdict));
    return placement.position;
}
