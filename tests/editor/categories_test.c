#include "client/editor/categories.h"
#include "client/editor/search.h"
#include "shared/map/load.h"
#include "tests/support/check.h"
#include "tests/support/editing.h"
#include "tests/support/maps.h"

SUITE(categories);

#define AT_ORIGIN(class) ENTITY(class, KEY("origin", "0 0 16"))

static ng_level *dungeon(void)
{
    ng_buffer map = {0};
    ng_buffer_print(&map, "%s", WORLD("{\n" SLAB("stone 0 0 0 1 1\n") "}\n"));
    const char *const classes[] = {"weapon_lightning", "weapon_lightning",
                                   "weapon_lightning", "light_fluoro",
                                   "light_fluoro",     "light",
                                   "info_spot_light",  "monster_dog",
                                   "monster_ogre",     "item_a",
                                   "item_b",           "item_c",
                                   "item_d",           "item_e"};
    for (size_t i = 0; i < NG_COUNT(classes); i++)
        ng_buffer_print(&map, AT_ORIGIN("%s"), classes[i]);
    ng_error error;
    ng_level *level = ng_level_parse("a.map", ng_buffer_text(&map), NULL, &error);
    cr_assert_not_null(level, "%s", error.message);
    free(map.items);
    return level;
}

Test(categories, the_maps_own_classes_come_first_and_the_furniture_last)
{
    ng_level *level = dungeon();
    ng_categories all = ng_categories_make(level);
    const char *const expected[][2] = {
        {"In this map", "weapon_lightning"}, {"item", "item_a"},           {"light", "light"},
        {"monster", "monster_dog"},          {"other", "info_spot_light"}, {"Props", "crate"}};
    cr_assert_eq(all.list.count, NG_COUNT(expected));
    for (size_t i = 0; i < all.list.count; i++) {
        cr_assert_str_eq(all.list.items[i].name.text, expected[i][0]);
        cr_assert_str_eq(level->kinds.items[ng_category_kind(&all, i, 0)].name.text, expected[i][1]);
    }
    size_t category = 0;
    int32_t kind = ng_category_kind(&all, 0, 0);
    for (size_t i = 1; i <= all.kinds.count; i++) {
        kind = ng_categories_step(&all, &category, kind, 1);
        cr_assert_eq(kind, all.kinds.items[i % all.kinds.count]);
    }
    ng_categories_step(&all, &category, kind, -1);
    cr_assert_eq(category, all.list.count - 1);
    ng_categories_free(&all);
    ng_level_destroy(level);
}

Test(categories, a_search_ranks_whole_words_before_parts_of_words)
{
    ng_level *level = dungeon();
    const char *const expected[] = {"light", "light_fluoro", "info_spot_light", "weapon_lightning"};
    const ng_search_results found = ng_search_run(&(ng_search){true, {"light"}}, level);
    cr_assert_eq(found.count, NG_COUNT(expected));
    for (size_t i = 0; i < NG_COUNT(expected); i++)
        cr_assert_str_eq(level->kinds.items[found.kinds[i]].name.text, expected[i]);
    cr_assert_str_eq(level->kinds.items[ng_search_run(&(ng_search){true, {"lig"}}, level).kinds[0]].name.text,
                     "light");
    ng_level_destroy(level);
}
