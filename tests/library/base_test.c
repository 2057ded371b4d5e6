#include "shared/base/pool.h"
#include "shared/base/table.h"
#include "shared/base/text.h"
#include "shared/math/quant.h"
#include "shared/math/trig.h"
#include "tests/support/check.h"

SUITE(base);

Test(base, a_table_agrees_with_a_plain_array)
{
    enum {
        KEYS = 300
    };
    uint32_t model[KEYS] = {0};
    ng_table table = NG_TABLE_OF(uint32_t);
    ng_random random = {.seed = 1};
    for (uint32_t step = 1; step <= 50000; step++) {
        const uint32_t key = random_below(&random, KEYS);
        model[key] = random_below(&random, 2) * step;
        if (model[key] != 0)
            *(uint32_t *)ng_table_put(&table, key) = step;
        else
            ng_table_remove(&table, key);
        const uint32_t probe = random_below(&random, KEYS);
        const uint32_t *found = ng_table_find(&table, probe);
        CHECK((found != NULL ? *found : 0) == model[probe], "step %u", step);
    }
    cr_assert(table.count > KEYS / 3 && table.count < KEYS * 2 / 3);
    ng_table_free(&table);
}

Test(base, numbers_read_as_map_editors_write_them)
{
    const char *const good[] = {"0", "-0", "+12", ".5", "7.", "3.8147e-006", "-1E3", "530.909090909091"};
    const char *const bad[] = {"", "-", ".", "1,5", "1e", "nan", "inf", "1e999", "0x10", "12 "};
    double number = 0;
    for (size_t i = 0; i < NG_COUNT(good); i++)
        cr_assert(ng_text_to_number(ng_text_of(good[i]), &number) && number == strtod(good[i], NULL), "%s",
                  good[i]);
    for (size_t i = 0; i < NG_COUNT(bad); i++)
        cr_assert_not(ng_text_to_number(ng_text_of(bad[i]), &number), "%s", bad[i]);
}

Test(base, quoted_text_keeps_whole_characters_and_no_control_codes)
{
    char out[8];
    ng_text_printable(ng_text_of("a\x1B[\xFF"), out, sizeof(out));
    cr_assert_str_eq(out, "a?[?");
    ng_text_printable(ng_text_of("日本語"), out, sizeof(out));
    cr_assert_str_eq(out, "日本");
    cr_assert_not(ng_text_is_printable(ng_text_of("\xC0\xAF")));
}

Test(base, trigonometry_agrees_with_libm)
{
    ng_random random = {.seed = 2};
    for (int i = 0; i < 20000; i++) {
        const double degrees = ng_random_range(&random, -720, 720);
        const ng_sincos ours = ng_sincos_degrees(degrees);
        CHECK(fabs(ours.sin - sin(radians(degrees))) < 1e-14 &&
                  fabs(ours.cos - cos(radians(degrees))) < 1e-14,
              "%g", degrees);
        const ng_dvec point = random_vector(&random, 100);
        CHECK(fabs(radians(ng_atan2_degrees(point.y, point.x)) - atan2(point.y, point.x)) < 1e-13, "%g %g",
              point.x, point.y);
    }
    cr_assert(ng_sincos_degrees(270).sin == -1 && ng_sincos_degrees(270).cos == 0);
}

Test(base, an_aim_keeps_its_direction)
{
    ng_random random = {.seed = 3};
    double worst = 0;
    for (int i = 0; i < 50000; i++) {
        const ng_dvec direction = random_direction(&random);
        worst = ng_max(worst, ng_distance(ng_aim_direction(ng_aim_from(direction)), direction));
    }
    cr_assert_lt(worst, 3e-6);
}

Test(base, a_thousand_turns_of_15_degrees_stay_within_a_hundredth)
{
    ng_rotation rotation = NG_NO_ROTATION;
    double worst = 0;
    for (int turns = 1; turns <= 1000; turns++) {
        rotation = ng_rotation_turn(rotation, ng_vec3(0, 0, 1), 15 * NG_STEPS_PER_DEGREE);
        const ng_dvec exact = ng_dv(cos(radians(15.0 * turns)), sin(radians(15.0 * turns)), 0);
        worst = ng_max(worst, ng_distance(ng_rotation_basis(rotation).axis[0], exact));
    }
    cr_assert_lt(worst, radians(0.01), "%g degrees", worst / radians(1));
}

Test(base, a_pool_gives_zeroed_blocks_that_do_not_overlap)
{
    ng_random random = {.seed = 5};
    ng_pool pool = {0};
    uint8_t *blocks[64] = {0};
    size_t sizes[NG_COUNT(blocks)] = {0};
    for (int trial = 0; trial < 20000; trial++) {
        const size_t i = random_below(&random, NG_COUNT(blocks));
        for (size_t at = 0; at < sizes[i]; at++)
            CHECK(blocks[i][at] == i + 1, "trial %d", trial);
        ng_pool_give(&pool, blocks[i]);
        sizes[i] = random_below(&random, 600);
        blocks[i] = ng_pool_take(&pool, sizes[i]);
        for (size_t at = 0; at < sizes[i]; at++)
            CHECK(blocks[i][at] == 0, "trial %d", trial);
        memset(blocks[i], (int)i + 1, sizes[i]);
    }
    for (size_t i = 0; i < NG_COUNT(blocks); i++)
        ng_pool_give(&pool, blocks[i]);
    ng_pool_free(&pool);
    cr_assert_null(pool.spare[0].first);
}
