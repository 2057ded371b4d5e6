// TrenchBroom's layers and linked groups, after edits here.
#include "tests/support/editing.h"
#include "tests/support/maps.h"
#include "tests/support/process.h"
#include "tests/support/rig.h"

TestSuite(groups, .timeout = TIME_LIMIT, .init = enter_scratch_folder, .fini = leave_scratch_folder);

#define BRUSH "{\n" SLAB("stone 0 0 0 1 1\n") "}\n"
#define GROUP(id, more) ENTITY("func_group", KEY("_tb_type", "_tb_group") KEY("_tb_id", id) more)
#define LAYER(id, more) ENTITY("func_group", KEY("_tb_type", "_tb_layer") KEY("_tb_id", id) more)
#define LINK(link, matrix) KEY("_tb_linked_group_id", link) KEY("_tb_transformation", matrix " 0 0 0 1")
#define LAMP(origin, more) ENTITY("lamp_post", KEY("origin", origin) more)
#define IN(id) KEY("_tb_group", id)
#define ON(id) KEY("_tb_layer", id)
#define OMITTED KEY("_tb_layer_omit_from_export", "1")

#define HOME LINK("{a}", "1 0 0 0 0 1 0 0 0 0 1 0")
#define EAST LINK("{a}", "1 0 0 256 0 1 0 0 0 0 1 0")
#define TURNED LINK("{a}", "0 -1 0 0 1 0 0 256 0 0 1 0")

/// Three linked groups of a brush and a lamp, with these link keys and these lamps.
#define THREE(home, east, turned, lamps) \
    WORLD("") GROUP("1", home BRUSH) GROUP("2", east BRUSH) GROUP("3", turned BRUSH) lamps
#define LAMPS LAMP("8 0 0", IN("1")) LAMP("264 0 0", IN("2")) LAMP("0 264 0", IN("3"))

static void assert_export(editing *e, const char *expected)
{
    char *text = editing_finish(e);
    cr_assert_str_eq(text, expected, "the export is:\n%s", text);
    free(text);
}

static void move(editing *e, uint32_t initial_prop, double x, double y)
{
    editing_move(e, fixture_id(initial_prop), ng_dv(x, y, 0), ng_dv(0, 0, 0));
}

Test(groups, the_one_that_is_changed_loses_its_link_and_the_others_keep_theirs)
{
    editing e = editing_start(THREE(HOME, EAST, TURNED, LAMPS), NULL);
    move(&e, 1, 8, 0);
    editing_move(&e, fixture_id(2), ng_dv(0, 0, 0), ng_dv(0, 0, 37));
    editing_move(&e, fixture_id(2), ng_dv(0, 0, 0), ng_dv(0, 0, -37));
    assert_export(&e, THREE("", EAST, TURNED,
                            LAMP("16 0 0", IN("1")) LAMP("264 0 0", IN("2")) LAMP("0 264 0", IN("3"))));

    e = editing_start(THREE(HOME, EAST, TURNED, LAMPS), NULL);
    editing_delete(&e, fixture_id(2));
    editing_move(&e, fixture_id(3), ng_dv(0, 0, 0), ng_dv(0, 0, 90));
    assert_export(&e,
                  THREE(HOME, "", "", LAMP("8 0 0", IN("1")) LAMP("0 264 0", IN("3") KEY("angle", "90"))));
}

Test(groups, those_that_are_changed_alike_in_their_own_space_stay_linked)
{
    editing e = editing_start(THREE(HOME, EAST, TURNED, LAMPS), NULL);
    move(&e, 1, 8, 0);
    move(&e, 2, 8, 0);
    move(&e, 3, 0, 8);
    assert_export(&e, THREE(HOME, EAST, TURNED,
                            LAMP("16 0 0", IN("1")) LAMP("272 0 0", IN("2")) LAMP("0 272 0", IN("3"))));

    e = editing_start(THREE(HOME, EAST, TURNED, LAMPS), NULL);
    for (uint32_t i = 1; i <= 3; i++)
        move(&e, i, 8, 0);
    assert_export(
        &e, THREE(HOME, EAST, "", LAMP("16 0 0", IN("1")) LAMP("272 0 0", IN("2")) LAMP("8 264 0", IN("3"))));

    e = editing_start(THREE(HOME, EAST, TURNED, LAMPS), NULL);
    for (uint32_t i = 1; i <= 3; i++)
        editing_delete(&e, fixture_id(i));
    assert_export(&e, THREE(HOME, EAST, TURNED, ""));
}

#define PAIRS(home, first, second) \
    WORLD("") GROUP("1", home) first second GROUP("2", EAST) LAMP("256 0 0", IN("2")) LAMP("264 0 0", IN("2"))

Test(groups, one_that_is_moved_whole_stays_linked_under_a_new_transformation)
{
    editing e = editing_start(PAIRS(HOME, LAMP("0 0 0", IN("1")), LAMP("8 0 0", IN("1"))), NULL);
    editing_move(&e, fixture_id(1), ng_dv(0, 0, 32), ng_dv(0, 0, 90));
    editing_move(&e, fixture_id(2), ng_dv(-8, 8, 32), ng_dv(0, 0, 90));
    assert_export(&e,
                  PAIRS(LINK("{a}", "0 -1 0 0 1 0 0 0 0 0 1 32"), LAMP("0 0 32", IN("1") KEY("angle", "90")),
                        LAMP("0 8 32", IN("1") KEY("angle", "90"))));

    e = editing_start(PAIRS(HOME, LAMP("0 0 0", IN("1")), LAMP("8 0 0", IN("1"))), NULL);
    move(&e, 1, 1, 0);
    move(&e, 2, 2, 0);
    assert_export(&e, PAIRS("", LAMP("1 0 0", IN("1")), LAMP("10 0 0", IN("1"))));
}

#define NESTED(outer, inner, lamp)  \
    WORLD("")                       \
    LAYER("9", "")                  \
    GROUP("1", outer ON("9") BRUSH) \
    GROUP("2", inner IN("1") BRUSH) \
    GROUP("3", EAST BRUSH)          \
    GROUP("4", LINK("{b}", "1 0 0 256 0 1 0 0 0 0 1 0") IN("3") BRUSH) lamp LAMP("256 0 0", IN("4"))
#define INNER LINK("{b}", "1 0 0 0 0 1 0 0 0 0 1 0")

Test(groups, a_change_to_an_inner_group_is_a_change_to_those_round_it)
{
    editing e = editing_start(NESTED(HOME, INNER, LAMP("0 0 0", IN("2"))), NULL);
    move(&e, 1, 8, 0);
    assert_export(&e, NESTED("", "", LAMP("8 0 0", IN("2"))));
}

Test(groups, a_copy_stays_in_a_plain_group_and_is_put_beside_a_linked_one)
{
    editing e = editing_start(NESTED(HOME, INNER, LAMP("0 0 0", IN("2"))), NULL);
    editing_copy(&e, fixture_id(1));
    editing_move(&e, editing_copy(&e, fixture_id(2)), ng_dv(0, 0, 0), ng_dv(0, 0, 90));
    assert_export(&e, NESTED(HOME, INNER, LAMP("0 0 0", IN("2"))) LAMP("0 0 0", ON("9"))
                          LAMP("256 0 0", KEY("angle", "90")));

    e = editing_start(NESTED("", INNER, LAMP("0 0 0", IN("2"))), NULL);
    editing_copy(&e, fixture_id(1));
    assert_export(&e, NESTED("", INNER, LAMP("0 0 0", IN("2"))) LAMP("0 0 0", IN("1")));

    // TrenchBroom gives a link id to groups that are linked to nothing, too.
    e = editing_start(WORLD("") GROUP("1", HOME) LAMP("0 0 0", IN("1")) LAMP("0 0 0", ON("9")), NULL);
    editing_copy(&e, fixture_id(1));
    editing_copy(&e, fixture_id(2));
    editing_delete(&e, fixture_id(1));
    assert_export(&e, WORLD("") GROUP("1", HOME) LAMP("0 0 0", ON("9")) LAMP("0 0 0", IN("1"))
                          LAMP("0 0 0", ON("9")));
}

Test(groups, an_emptied_group_goes_and_an_emptied_layer_stays)
{
    editing e = editing_start(WORLD("") LAYER("9", "") GROUP("1", ON("9")) GROUP("2", IN("1")) GROUP("3", "")
                                  LAMP("0 0 0", IN("2")),
                              NULL);
    editing_delete(&e, fixture_id(1));
    assert_export(&e, WORLD("") LAYER("9", "") GROUP("3", ""));
}

Test(groups, a_loop_of_groups_does_no_harm)
{
    editing e = editing_start(WORLD("") GROUP("1", IN("2")) GROUP("2", IN("1")) LAMP("0 0 0", IN("2")), NULL);
    move(&e, 1, 8, 0);
    assert_export(&e, WORLD("") GROUP("1", IN("2")) GROUP("2", IN("1")) LAMP("8 0 0", IN("2")));
}

#define LAYERS(world) WORLD(world) LAYER("8", OMITTED) LAYER("9", "") LAMP("1 1 1", "")

Test(groups, a_new_entity_goes_in_a_layer_that_is_compiled)
{
    editing e = editing_start(LAYERS(""), NULL);
    editing_place(&e, "lamp_post");
    assert_export(&e, LAYERS("") LAMP("0 0 0", ""));

    e = editing_start(LAYERS(OMITTED), NULL);
    editing_place(&e, "lamp_post");
    assert_export(&e, LAYERS(OMITTED) LAMP("0 0 0", ON("9")));
}

Test(groups, a_door_is_one_member_though_it_is_two_entities)
{
    char *map = export_with_door(WORLD("") GROUP("1", ""), IN("1"), true);
    editing e = editing_start(map, NULL);
    editing_delete(&e, fixture_id(1));
    assert_export(&e, WORLD(""));
    free(map);
}
