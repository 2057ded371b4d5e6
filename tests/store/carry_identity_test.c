// Carrying work over to a map in which ids are misleading or missing.
#include "tests/support/hosts.h"
#include "tests/support/maps.h"

#include <string.h>

HOSTING_SUITE(carry_identity);

#define ANA "player ana\ngoto 0 -150 110\n"
#define SELECTS(point) "tool select\naim " point "\nclick\n"
#define RAISES "grab move-z\ntype 40\n"
#define PLACES_LIGHT "tool place light\naim -80 0 0\nclick\n"

#define SOURCE_LIGHT(id, x, keys) \
    "entity\n{\n\"id\" \"" id "\"\n\"classname\" \"light\"\n\"origin\" \"" x " 0 8\"\n" keys "}\n"
#define SOURCE_MAP(entities) VMF(VMF_SLAB("stone", ""), entities)
#define STYLE(number) "\"style\" \"" number "\"\n"
#define NAMED_LIGHT(name, x, keys) \
    ENTITY("light", "\"origin\" \"" x " 0 8\"\n\"targetname\" \"" name "\"\n" keys)

static void play(const char *map, const char *scenario)
{
    server_process server = server_start("--map", map, "--world", "w.db", "--carry-over");
    bot_check(&server, scenario);
    json_decref(ctl("export", "out", "--overwrite"));
    server_stop(&server);
}

static void play_on_vmf(const char *text, const char *scenario)
{
    write_bytes("a.vmf", text, strlen(text));
    play("a.vmf", scenario);
}

static void play_on_floor(const char *entities, const char *scenario)
{
    write_floor_map("a.map", entities);
    play("a.map", scenario);
}

static void assert_exported(const char *part)
{
    const ng_buffer text = contents_of("out");
    cr_assert_not_null(strstr(text.items, part), "%s", text.items);
    free(text.items);
}

Test(carry_identity, edits_stay_with_their_entities_when_ids_are_renumbered)
{
    play_on_vmf(SOURCE_MAP(SOURCE_LIGHT("3", "0", STYLE("1")) SOURCE_LIGHT("4", "50", STYLE("2"))
                               SOURCE_LIGHT("5", "100", STYLE("3"))),
                ANA SELECTS("50 0 8") "delete\n" SELECTS("100 0 8") RAISES);
    play_on_vmf(SOURCE_MAP(SOURCE_LIGHT("3", "50", STYLE("2")) SOURCE_LIGHT("4", "100", STYLE("3"))),
                ANA "expect props 1\nexpect prop 100 0 48");
}

Test(carry_identity, so_do_edits_to_entities_that_are_all_alike)
{
    play_on_vmf(
        SOURCE_MAP(SOURCE_LIGHT("3", "0", "") SOURCE_LIGHT("4", "50", "") SOURCE_LIGHT("5", "100", "")),
        ANA SELECTS("50 0 8") "delete\n" SELECTS("100 0 8") RAISES);
    play_on_vmf(SOURCE_MAP(SOURCE_LIGHT("3", "50", "") SOURCE_LIGHT("4", "100", "")),
                ANA "expect props 1\nexpect prop 100 0 48");
}

Test(carry_identity, an_id_still_counts_when_its_entity_takes_the_place_of_a_like_one)
{
    play_on_vmf(SOURCE_MAP(SOURCE_LIGHT("3", "0", "") SOURCE_LIGHT("4", "50", "")),
                ANA SELECTS("50 0 8") "delete");
    play_on_vmf(SOURCE_MAP(SOURCE_LIGHT("3", "50", "")), ANA "expect props 1\nexpect prop 50 0 8");
}

Test(carry_identity, names_tell_apart_entities_at_one_origin_whose_keys_and_order_have_changed)
{
    play_on_floor(NAMED_LIGHT("a", "0", "") NAMED_LIGHT("b", "0", ""), ANA SELECTS("0 0 8") RAISES);
    assert_exported("\"0 0 48\"\n\"targetname\" \"a\"");
    play_on_floor(NAMED_LIGHT("b", "0", STYLE("1")) NAMED_LIGHT("a", "0", STYLE("1")), ANA "expect props 2");
    assert_exported("\"0 0 48\"\n\"targetname\" \"a\"");
}

Test(carry_identity, a_named_entity_that_takes_the_place_of_a_deleted_one_stays)
{
    play_on_floor(NAMED_LIGHT("a", "0", "") NAMED_LIGHT("b", "50", ""), ANA SELECTS("50 0 8") "delete");
    play_on_floor(NAMED_LIGHT("a", "50", ""), ANA "expect props 1\nexpect prop 50 0 8");
}

#define OWN_LIGHT ENTITY_AT("light", "100 0 8")

/// Exports of the first release had no ids, and no keys at all on placed entities.
static void export_without_ids(void)
{
    play_on_floor(OWN_LIGHT, PLACES_AT("ana", "0") PLACES_LIGHT "expect prop -80 0 8");
    assert_succeeds(ARGS("sh", "-c", "sed '/_netgizmo_id/d; /_netgizmo_pose\" \"-80/d' out > old.map"), "");
}

Test(carry_identity, a_placed_entity_that_is_nudged_in_an_export_without_ids_is_not_doubled)
{
    export_without_ids();
    assert_succeeds(ARGS("sed", "-i", "s/\"-80 0 8\"/\"-72 4 8\"/", "old.map"), "");
    play("old.map", ANA "expect props 3\nexpect prop -72 4 8");
}

Test(carry_identity, an_entity_that_the_author_adds_beside_a_placed_one_is_another)
{
    export_without_ids();
    play_on_floor(OWN_LIGHT ENTITY_AT("light", "-72 4 8"), ANA "expect props 4\nexpect prop -80 0 8");
}

Test(carry_identity, a_placed_entity_outlasts_an_export_without_ids_and_a_return_to_the_bare_map)
{
    export_without_ids();
    play("old.map", ANA "expect props 3");
    play("a.map", ANA "expect props 3\nexpect prop -80 0 8");
}

Test(carry_identity, so_does_one_that_is_all_that_the_export_added)
{
    play_on_floor(OWN_LIGHT, ANA PLACES_LIGHT);
    assert_succeeds(ARGS("sh", "-c", "sed /_netgizmo_/d out > old.map"), "");
    play("old.map", ANA "expect props 2");
    play("a.map", ANA "expect props 2\nexpect prop -80 0 8");
}

Test(carry_identity, a_copy_outlasts_its_original_becoming_plain_brushes)
{
    play_on_floor("", PLACES_AT("ana", "0"));
    assert_succeeds(ARGS("sh", "-c", "sed /_netgizmo_/d out > plain.map"), "");
    play("a.map", ANA SELECTS("0 0 16") "duplicate\n" RAISES);
    play("plain.map", ANA "expect props 1\nexpect prop 0 0 56");
}

Test(carry_identity, a_prop_is_not_taken_for_a_reshaped_copy_that_has_its_keys)
{
    play_on_floor("", PLACES_AT("ana", "0"));
    const char *const adds_copy_ahead =
        "sed '/func_detail/i \"classname\" \"func_wall\"\\n\"_netgizmo_kind\" \"crate\"' out |"
        "sed \"/func_wall/a $(grep _netgizmo_id out)\\n$(grep _netgizmo_pose out)\" |"
        "sed '/func_detail/i }\\n{' > ex.map";
    assert_succeeds(ARGS("sh", "-c", adds_copy_ahead), "");
    play("a.map", ANA SELECTS("0 0 16") RAISES);
    play("ex.map", ANA "expect props 1\nexpect prop 0 0 56");
}

/// first.map has a crate, and second.map also a light and another crate.
static void export_twice(void)
{
    play_on_floor(OWN_LIGHT, PLACES_AT("ana", "0"));
    copy_file("out", "first.map");
    play("a.map", PLACES_AT("ana", "50") "goto 0 -150 110\n" PLACES_LIGHT);
    copy_file("out", "second.map");
}

Test(carry_identity, what_is_deleted_from_a_later_export_stays_deleted_after_a_carry_over_to_an_earlier_one)
{
    export_twice();
    play("first.map", ANA "expect props 4");
    const char *const deletes_light = "sed -z 's/{[^{}]*\"-80 0 8\"[^{}]*}//' second.map > cut.map";
    assert_succeeds(ARGS("sh", "-c", deletes_light), "");
    play("cut.map", ANA "expect props 3\nexpect prop 50 0 16");
}

Test(carry_identity, what_was_placed_between_two_exports_outlasts_a_return_to_the_earlier)
{
    export_twice();
    play("second.map", ANA "expect props 4");
    play("first.map", ANA "expect props 4\nexpect prop 50 0 16\nexpect prop -80 0 8");
}
