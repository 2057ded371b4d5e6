// The ghost, swept over ground that is made of many solids.
#include "shared/math/trig.h"
#include "tests/support/check.h"
#include "tests/support/levels.h"
#include "tools/lagsim/lodging.h"

SUITE(terrain);

#define HALF_WIDTH 192
#define SWEEP_STEPS 80
#define STEP 0.5
#define ROUNDING (1.0 / 32)

static void add_box(ng_level *level, ng_dvec low, ng_dvec high)
{
    ng_hull *hull = NULL;
    CHECK(ng_hull_create_box((ng_bounds){low, high}, &hull) == NG_OK, "no box");
    ng_level_add_brush(level, hull, NG_MATTER_SOLID);
}

/// A triangle with some thickness below it, as a displacement's is.
static void add_facet(ng_level *level, ng_dvec a, ng_dvec b, ng_dvec c)
{
    const ng_dvec down = ng_dv(0, 0, -2);
    ng_hull *hull = NULL;
    const ng_dvec corners[] = {a, b, c, ng_add(a, down), ng_add(b, down), ng_add(c, down)};
    CHECK(ng_hull_create_from_points(corners, NG_COUNT(corners), &hull) == NG_OK, "no facet");
    ng_level_add_brush(level, hull, NG_MATTER_SOLID);
}

static ng_dvec hill_point(uint64_t seed, int x, int y, double height)
{
    ng_random random = {.seed = ng_hash(ng_hash(seed, (uint64_t)x), (uint64_t)y)};
    return ng_dv(x, y, ng_random_range(&random, 0, height));
}

/// No slope is steeper than `steepness` times the square root of two.
static ng_level *hills(uint64_t seed, int cell, double steepness)
{
    ng_level *level = floor_level();
    for (int x = -HALF_WIDTH; x < HALF_WIDTH; x += cell)
        for (int y = -HALF_WIDTH; y < HALF_WIDTH; y += cell) {
            ng_dvec p[4];
            for (int i = 0; i < 4; i++)
                p[i] = hill_point(seed, x + i % 2 * cell, y + i / 2 * cell, cell * steepness);
            add_facet(level, p[0], p[1], p[3]);
            add_facet(level, p[0], p[3], p[2]);
        }
    ng_level_index_brushes(level);
    return level;
}

static ng_place_query query_for(const ng_level *level, const char *kind_name, double yaw)
{
    const ng_kind *kind = &level->kinds.items[ng_level_find_kind(level, ng_text_of(kind_name))];
    const ng_sincos turn = ng_sincos_degrees(yaw);
    return (ng_place_query){
        .reach = 1024,
        .hulls = (const ng_hull *const *)kind->hulls.items,
        .hull_count = kind->hulls.count,
        .basis = {{ng_dv(turn.cos, turn.sin, 0), ng_dv(-turn.sin, turn.cos, 0), ng_unit_axis(2)}}};
}

/// The deepest that the shape is in any brush, by a test that shares no code with the placer.
static double depth_at(const ng_level *level, const ng_place_query *query, ng_dvec position)
{
    double deepest = -HUGE_VAL;
    for (size_t i = 0; i < query->hull_count; i++) {
        const ng_body part = {query->hulls[i], &query->basis, .origin = position};
        NG_EACH (const ng_brush, brush, level->brushes)
            if (ng_bounds_meet(brush->hull->bounds, ng_body_bounds(&part)))
                deepest = ng_max(deepest, ng_overlap_on_every_axis(&part, &(ng_body){.hull = brush->hull}));
    }
    return deepest;
}

/// Aims from above and to one side at the ground at `x`, `y`.
static ng_dvec place_at(const ng_level *level, ng_place_query query, double x, double y)
{
    const ng_ray down = {ng_dv(x, y, 512), ng_dv(0, 0, -1)};
    const ng_dvec ground = ng_ray_at(down, ng_level_trace(level, down, 1024, false));
    const ng_dvec offset = ng_dv(-6, -9, 150);
    query.ray = (ng_ray){ng_add(ground, offset), ng_scale(offset, -1)};
    const ng_collision collision = ng_level_collision(level);
    ng_placement placement;
    CHECK(ng_place(&collision, &query, &placement) == NG_OK && placement.verdict == NG_PLACED,
          "no place at %g %g", x, y);
    return placement.position;
}

static void check_resting(const ng_level *level, const ng_place_query *query, ng_dvec position)
{
    cr_assert(depth_at(level, query, position) < ROUNDING, "lodged at %g %g", position.x, position.y);
    cr_assert(depth_at(level, query, ng_sub(position, ng_dv(0, 0, 0.125))) > 0, "floating at %g %g",
              position.x, position.y);
}

/// In a random direction. The shape must stay over the cursor, and rise or sink by at most `most_rise` a
/// step.
static void check_sweep(const ng_level *level, ng_random *random, const char *kind, double most_rise)
{
    const ng_place_query query = query_for(level, kind, 15.0 * random_below(random, 24));
    const ng_sincos heading = ng_sincos_degrees(ng_random_range(random, 0, 360));
    ng_dvec cursor = random_vector(random, 60);
    ng_dvec last = {0};
    for (int i = 0; i < SWEEP_STEPS; i++) {
        cursor = ng_along(cursor, ng_dv(heading.cos, heading.sin, 0), STEP);
        const ng_dvec at = place_at(level, query, cursor.x, cursor.y);
        CHECK(hypot(at.x - cursor.x, at.y - cursor.y) < 0.5, "the %s is at %g %g for %g %g", kind, at.x, at.y,
              cursor.x, cursor.y);
        CHECK(i == 0 || fabs(at.z - last.z) <= most_rise + ROUNDING, "the %s jumps at %g %g", kind, at.x,
              at.y);
        if (i % 20 == 0)
            check_resting(level, &query, at);
        last = at;
    }
}

Test(terrain, on_hills_every_shape_stays_over_the_cursor)
{
    const char *const kinds[] = {"crate", "book", "barrel", "table", "chair", "rug", "plank"};
    ng_random random = {.seed = 41};
    for (int cell = 12; cell <= 96; cell *= 2)
        for (int steep = 0; steep < 2; steep++) {
            const double steepness = steep ? 0.45 : 0.1;
            ng_level *level = hills(ng_random_bits(&random), cell, steepness);
            for (size_t i = 0; i < NG_COUNT(kinds); i++)
                check_sweep(level, &random, kinds[i], 1.5 * steepness * STEP);
            ng_level_destroy(level);
        }
}

static ng_level *stairs(int tread, int riser)
{
    ng_level *level = floor_level();
    for (int i = 0; i * tread < 2 * HALF_WIDTH; i++)
        add_box(level, ng_dv(i * tread - HALF_WIDTH, -HALF_WIDTH, 0),
                ng_dv((i + 1) * tread - HALF_WIDTH, HALF_WIDTH, (i + 1) * riser));
    ng_level_index_brushes(level);
    return level;
}

Test(terrain, a_shape_rides_over_stairs_that_are_too_narrow_for_it_and_stands_on_wide_ones)
{
    ng_random random = {.seed = 42};
    ng_level *level = stairs(16, 8);
    for (int i = 0; i < 12; i++)
        check_sweep(level, &random, i % 2 == 0 ? "crate" : "block", 8);
    ng_level_destroy(level);
    level = stairs(48, 8);
    assert_near(place_at(level, query_for(level, "crate", 0), 44, 0), ng_dv(32, 0, 56), 0);
    ng_level_destroy(level);
}

Test(terrain, a_shape_rides_over_rubble)
{
    ng_random random = {.seed = 43};
    ng_level *level = floor_level();
    for (int x = -HALF_WIDTH; x < HALF_WIDTH; x += 8)
        for (int y = -HALF_WIDTH; y < HALF_WIDTH; y += 8)
            add_box(level, ng_dv(x, y, 0), ng_dv(x + 8, y + 8, ng_random_range(&random, 1, 5)));
    ng_level_index_brushes(level);
    for (int i = 0; i < 12; i++)
        check_sweep(level, &random, i % 2 == 0 ? "crate" : "block", 4);
    ng_level_destroy(level);
}

Test(terrain, on_hills_it_slides_along_a_wall_and_stands_beside_a_low_box)
{
    for (int height = 16; height <= 200; height += 184) {
        ng_level *level = hills(44, 16, 0.12);
        add_box(level, ng_dv(40, -HALF_WIDTH, 0), ng_dv(100, HALF_WIDTH, height));
        ng_level_index_brushes(level);
        for (int i = 0; i < 200; i++) {
            const double y = i * STEP - 50;
            const ng_dvec at = place_at(level, query_for(level, "crate", 0), 25 + i % 14, y);
            cr_assert(fabs(at.x - 24) < ROUNDING && fabs(at.y - y) < 0.5 && at.z < 18, "%g %g %g for y %g",
                      at.x, at.y, at.z, y);
        }
        ng_level_destroy(level);
    }
}

Test(terrain, it_snaps_to_the_nearest_node_on_hills_and_stairs)
{
    ng_random random = {.seed = 45};
    ng_level *const levels[] = {hills(46, 24, 0.3), stairs(12, 6)};
    for (size_t i = 0; i < NG_COUNT(levels); i++) {
        ng_place_query query = query_for(levels[i], "crate", 0);
        query.grid = 16;
        for (int aim = 0; aim < 100; aim++) {
            const ng_dvec cursor = random_vector(&random, 100);
            const ng_dvec at = place_at(levels[i], query, cursor.x, cursor.y);
            CHECK(fmod(at.x, 16) == 0 && fmod(at.y, 16) == 0 && fabs(at.x - cursor.x) < 8.5 &&
                      fabs(at.y - cursor.y) < 8.5,
                  "%g %g for %g %g", at.x, at.y, cursor.x, cursor.y);
            check_resting(levels[i], &query, at);
        }
        ng_level_destroy(levels[i]);
    }
}
