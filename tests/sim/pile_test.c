// Commands among thousands of props in one place.
#include "shared/sim/place/drop.h"
#include "shared/sim/place/ghost.h"
#include "shared/sim/place/prop_index.h"
#include "shared/sim/place/surroundings.h"
#include "tests/support/check.h"
#include "tests/support/levels.h"
#include "tools/lagsim/lodging.h"

#define PILE 10000
#define DROPPED 1000

static ng_level *level;
static ng_world *world;

static void begin(void)
{
    level = floor_level();
    world = ng_world_create(level);
}

static void end(void)
{
    ng_world_destroy(world);
    ng_level_destroy(level);
}

TestSuite(pile, .timeout = TIME_LIMIT, .init = begin, .fini = end);

static ng_prop add(const char *kind, ng_dvec position, ng_dvec angles)
{
    const ng_prop prop = {{0, (uint32_t)world->props.count + 1},
                          ng_level_find_kind(level, ng_text_of(kind)),
                          .pose = {ng_point_from(position), .rotation = ng_rotation_from_angles(angles)}};
    ng_world_put_prop(world, prop);
    return prop;
}

/// Upright, and at most `spread` from the middle of the floor.
static ng_prop add_near_middle(ng_random *random, const char *kind, double spread, double z)
{
    ng_dvec position = random_vector(random, spread);
    position.z = z;
    return add(kind, position, ng_dv(0, 0, ng_random_range(random, 0, spread * 90)));
}

static void check_drop_ends_at(ng_random *random, double spread, double start, double expected)
{
    static ng_prop props[DROPPED];
    for (size_t i = 0; i < DROPPED; i++)
        props[i] = add_near_middle(random, "crate", spread, start);
    cr_assert_eq(ng_drop(world, props, DROPPED), NG_PLACED);
    for (size_t i = 0; i < DROPPED; i++) {
        CHECK(ng_point_vector(props[i].pose.position).z == expected, "crate %zu is at %g", i,
              ng_point_vector(props[i].pose.position).z);
        ng_world_put_prop(world, (ng_prop){props[i].id, .kind = NG_NO_KIND});
    }
}

Test(pile, crates_in_a_pile_stay_and_those_over_it_land_on_it)
{
    ng_random random = {.seed = 61};
    for (int spread = 0; spread <= 4; spread += 4) {
        for (size_t i = 0; i < PILE / 2; i++)
            add_near_middle(&random, "crate", spread, 16);
        check_drop_ends_at(&random, spread, 16, 16);
        check_drop_ends_at(&random, spread, 300, 48);
    }
}

Test(pile, many_copies_of_a_lamp_do_not_hide_the_seat_that_they_are_on)
{
    add("sofa", ng_dv(0, 0, 17), ng_dv(0, 0, 0));
    ng_prop lamp = {0};
    for (size_t i = 0; i < PILE; i++)
        lamp = add("lamp", ng_dv(6, 16, 17 + 33), ng_dv(0, 0, 0));
    ng_drop(world, &lamp, 1);
    assert_near(ng_point_vector(lamp.pose.position), ng_dv(6, 16, 50), 0);
}

Test(pile, what_is_dropped_onto_a_jumble_never_ends_in_it)
{
    ng_random random = {.seed = 62};
    for (size_t i = 0; i < 1500; i++)
        add(i % 2 == 0 ? "crate" : "stool", ng_add(random_vector(&random, 20), ng_dv(0, 0, 50)),
            random_vector(&random, 180));
    for (int i = 0; i < 4; i++) {
        ng_prop prop = add_near_middle(&random, "box", 30, 400);
        ng_drop(world, &prop, 1);
        ng_world_put_prop(world, prop);
        cr_assert(ng_point_vector(prop.pose.position).z < 140 && ng_lodging_depth(world, &prop) < 1.0 / 32);
    }
}

static size_t bodies_shown;

typedef struct counter {
    ng_body_visitor *visit;
    void *context;
} counter;

static void count_body(void *context, const ng_body *body, uint64_t rank)
{
    const counter *c = context;
    bodies_shown++;
    c->visit(c->context, body, rank);
}

static void counted_overlap(const void *surroundings, ng_bounds bounds, ng_body_visitor *visit, void *context)
{
    ng_surroundings_collision(surroundings)
        .overlap(surroundings, bounds, count_body, &(counter){visit, context});
}

/// Returns how many bodies the placer was shown.
static size_t place_table_in_the_middle(ng_placement *placement)
{
    const ng_kind *table = &level->kinds.items[ng_level_find_kind(level, ng_text_of("table"))];
    const ng_surroundings surroundings = {world, table};
    ng_collision collision = ng_surroundings_collision(&surroundings);
    collision.overlap = counted_overlap;
    bodies_shown = 0;
    const ng_place_query query = {{ng_dv(0, -150, 120), ng_dv(0, 120, -120)},
                                  .hulls = (const ng_hull *const *)table->hulls.items,
                                  .hull_count = table->hulls.count};
    cr_assert_eq(ng_place(&collision, &query, placement), NG_OK);
    return bodies_shown;
}

Test(pile, to_the_ghost_exact_copies_are_one_prop)
{
    ng_placement beside_one;
    ng_placement beside_all;
    add("block", ng_dv(0, 0, 32), ng_dv(0, 0, 0));
    const size_t shown = place_table_in_the_middle(&beside_one);
    for (size_t i = 0; i < PILE; i++)
        add("block", ng_dv(0, 0, 32), ng_dv(0, 0, 0));
    cr_assert_eq(place_table_in_the_middle(&beside_all), shown);
    cr_assert_eq(beside_all.verdict, NG_PLACED);
    assert_near(beside_all.position, beside_one.position, 0);
}

Test(pile, the_ghost_looks_at_each_prop_of_a_jumble_only_a_few_times)
{
    ng_random random = {.seed = 63};
    for (size_t i = 0; i < PILE; i++)
        add("crate", ng_add(random_vector(&random, 4), ng_dv(0, 0, 18)), random_vector(&random, 180));
    ng_placement placement;
    const size_t shown = place_table_in_the_middle(&placement);
    cr_assert_lt(shown, (size_t)15 * PILE, "%zu", shown);
}

Test(pile, no_answer_depends_on_the_order_in_which_the_props_came)
{
    ng_random random = {.seed = 65};
    for (size_t i = 0; i < 3000; i++)
        add(i % 3 == 0 ? "chair" : "crate", ng_add(random_vector(&random, 30), ng_dv(0, 0, 30)),
            random_vector(&random, 180));
    ng_world *backwards = ng_world_create(level);
    for (uint32_t serial = 3000; serial > 0; serial--)
        ng_world_put_prop(backwards, *ng_world_prop(world, (ng_id){0, serial}));
    for (int i = 0; i < 12; i++) {
        const ng_dvec eye = ng_dv(0, -150, 120);
        const ng_tool tool = {NG_TOOL_PLACE, (int32_t)random_below(&random, prop_kind_count(level)),
                              .reach = 512};
        const ng_aim aim = ng_aim_from(ng_sub(random_vector(&random, 70), eye));
        const ng_player player = {1,
                                  .status = {.eye = ng_point_from(eye), .input = {.aim = aim, .tool = tool}}};
        const ng_ghost ghosts[] = {ng_ghost_find(world, &player), ng_ghost_find(backwards, &player)};
        cr_assert(memcmp(&ghosts[0], &ghosts[1], sizeof(ng_ghost)) == 0, "aim %d", i);
    }
    static ng_prop dropped[2][100];
    for (uint32_t i = 0; i < 100; i++)
        dropped[0][i] = dropped[1][i] = *ng_world_prop(world, (ng_id){0, i + 1});
    ng_drop(world, dropped[0], 100);
    ng_drop(backwards, dropped[1], 100);
    for (size_t i = 0; i < 100; i++)
        cr_assert(ng_prop_equal(&dropped[0][i], &dropped[1][i]), "prop %zu", i);
    ng_world_destroy(backwards);
}

Test(pile, the_index_finds_what_a_plain_search_does)
{
    ng_random random = {.seed = 64};
    static ng_prop props[70];
    for (size_t count = 0; count <= NG_COUNT(props); count++) {
        ng_prop_index index = {0};
        for (size_t i = 0; i < count; i++)
            NG_PUSH(index.entries, (ng_indexed_prop){&props[i], ng_bounds_around(random_vector(&random, 50),
                                                                                 ng_dv(9, 9, 9))});
        ng_prop_index_build(&index);
        const ng_bounds box = ng_bounds_around(random_vector(&random, 30), ng_dv(25, 25, 25));
        size_t next = count;
        for (size_t from = count; from-- > 0;) {
            next = ng_bounds_meet(index.entries.items[from].bounds, box) ? from : next;
            CHECK(ng_prop_index_next(&index, from, box) == next, "%zu of %zu", from, count);
        }
        cr_assert_eq(ng_prop_index_next(&index, 0, box), next);
        ng_prop_index_free(&index);
    }
}
