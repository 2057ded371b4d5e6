// `set` and `unset` from scenarios, on bad links and against other players.
#include "client/script/report.h"
#include "shared/map/load.h"
#include "tests/support/editing.h"
#include "tests/support/maps.h"
#include "tests/support/rig.h"

TestSuite(keys_online, .timeout = TIME_LIMIT);

#define TWO_LIGHTS                                                                                \
    WORLD("{\n" SLAB("stone 0 0 0 1 1\n") "}\n")                                                  \
    ENTITY("light", KEY("origin", "0 0 16") KEY("light", "200") KEY("note", "caf\xE9 \x1B \\\"")) \
    ENTITY("light", KEY("origin", "100 0 16")) ENTITY("item", KEY("origin", "-100 0 16"))

static ng_level *level_of(const char *text)
{
    ng_error error;
    ng_level *level = ng_level_parse("a.map", ng_text_of(text), NULL, &error);
    cr_assert_not_null(level, "%s", error.message);
    return level;
}

/// As the report has it; "-" if the prop at that index has no such key.
static void assert_key(const rig *r, size_t index, const char *key, const char *expected)
{
    json_t *props = ng_report_props(rig_server_world(r));
    json_t *value = json_object_get(json_object_get(json_array_get(props, index), "keys"), key);
    cr_assert_str_eq(value != NULL ? json_string_value(value) : "-", expected, "%s of prop %zu", key, index);
    json_decref(props);
}

static rig play_together(const char *scenario)
{
    rig r = rig_start((rig_desc){scenario, {200, 20, 10, 0}, .level = level_of(TWO_LIGHTS)});
    rig_hush(&r);
    rig_finish(&r);
    return r;
}

Test(keys_online, a_lone_player_is_never_corrected_even_with_the_longest_values)
{
    char value[1023] = "";
    memset(value, 'x', sizeof(value) - 1);
    ng_buffer scenario = {0};
    ng_buffer_print(&scenario,
                    "check invariants\ncheck sync\nplayer a\nselect class LIGHT\nexpect selected 2\n"
                    "set a %s\nset b %s\nset c %s\nundo\nset message \"a # b // c\" # why\nset empty \"\"\n"
                    "unset light\nset angle 90\nduplicate\ndelete\nundo\nset d %s%s\n",
                    value, value, value, value, value);
    rig r = rig_start((rig_desc){scenario.items, {500, 50, 25, 0}, .level = level_of(TWO_LIGHTS)});
    rig_hush(&r);
    rig_finish(&r);
    cr_assert_eq(rig_stats(&r, 0).mispredictions, 0);
    cr_assert_str_eq(rig_told(&r, 0), "That value is too long: with this key it may have 1022 bytes");
    const char *const expected[][2] = {{"b", value},           {"c", "-"},     {"message", "a # b // c"},
                                       {"empty", ""},          {"light", "-"}, {"angle", "90"},
                                       {"classname", "light"}, {"d", "-"}};
    for (size_t i = 0; i < NG_COUNT(expected); i++) {
        assert_key(&r, 0, expected[i][0], expected[i][1]);
        assert_key(&r, 4, expected[i][0], expected[i][1]);
    }
    assert_key(&r, 0, "note", "caf\xC3\xA9 \x1B \\\"");
    assert_key(&r, 2, "b", "-");
    rig_free(&r);
    free(scenario.items);
}

Test(keys_online, a_quote_in_a_scenario_is_refused_and_is_no_error)
{
    rig r = play_together("player a\nselect class light\nset a \"say \\\"hi\\\" now\"\nset b c\"d");
    assert_mentions(rig_told(&r, 0), "double quote");
    assert_key(&r, 0, "a", "-");
    rig_free(&r);
}

Test(keys_online, an_unknown_class_selects_nothing)
{
    rig r = play_together("player a\nselect class light\nselect class lamp\nexpect selected 0");
    assert_mentions(rig_told(&r, 0), "of that class");
    rig_free(&r);
}

Test(keys_online, each_player_undoes_their_own_key)
{
    rig r = play_together("check invariants\nplayer a\nselect class light\nset light 300\nwait 120\nundo\n"
                          "player b\nselect class light\nset style 5");
    assert_key(&r, 0, "light", "200");
    assert_key(&r, 1, "light", "-");
    assert_key(&r, 0, "style", "5");
    rig_free(&r);
}

Test(keys_online, but_not_one_that_another_has_set_since)
{
    rig r = play_together("check invariants\nplayer a\nselect class light\nset light 300\nwait 180\nundo\n"
                          "player b\nwait 60\nselect class light\nset LIGHT 400");
    assert_mentions(rig_told(&r, 0), "b has changed that since");
    assert_key(&r, 0, "light", "400");
    rig_free(&r);
}

Test(keys_online, a_key_can_be_set_during_the_drag_of_another_but_not_the_origin)
{
    rig r = play_together("check invariants\nplayer a\n" SELECT_CRATE
                          "grab move-z\ndrag 0 0 20 240\ntype 8\nwait 60\n"
                          "player b\nwait 100\nselect class light\nset light 300\nset origin \"1 2 3\"");
    cr_assert_str_eq(rig_told(&r, 1), "a is holding that");
    assert_key(&r, 0, "light", "300");
    assert_key(&r, 0, "origin", "0 0 24");
    assert_key(&r, 1, "origin", "100 0 16");
    rig_free(&r);
}

Test(keys_online, a_carried_entity_keeps_its_keys)
{
    rig r = play_together("player a\n" SELECT_CRATE "set light 300\npick-up\naim 0 -50 0\nclick");
    cr_assert_lt(rig_position(&r, FIRST_PROP).y, -40);
    assert_key(&r, 0, "light", "300");
    rig_free(&r);
}

#define RELAY                                                                                    \
    VMF(VMF_SLAB("BRICK/WALL", ""),                                                              \
        SOURCE_ENTITY("relay", KEY("origin", "0 0 16") "connections\n{\n" KEY("A", "a,In,,0,-1") \
                                   KEY("B", "b,In,,0,-1") "}\n"))

/// Plays on a link of 500 ms that loses a quarter, and compares the report's outputs, less their ids.
static void assert_outputs_after(const char *scenario, const char *expected)
{
    rig r = rig_start((rig_desc){scenario, {500, 50, 25, 0}, .level = level_of(RELAY)});
    rig_hush(&r);
    rig_finish(&r);
    NG_EACH (const ng_actor, actor, r.sim->runner->actors)
        cr_assert_eq(ng_client_statistics(actor->client).mispredictions, 0);
    json_t *props = ng_report_props(rig_server_world(&r));
    const json_t *outputs = json_object_get(json_array_get(props, 0), "outputs");
    const char *const fields[] = {"output", "target", "input", "parameter", "delay", "times"};
    ng_buffer text = {0};
    for (size_t i = 0; i < json_array_size(outputs); i++)
        for (size_t j = 0; j < NG_COUNT(fields); j++)
            ng_buffer_print(&text, "%s%s",
                            json_string_value(json_object_get(json_array_get(outputs, i), fields[j])),
                            j + 1 < NG_COUNT(fields) ? "/" : ";");
    cr_assert_str_eq(text.items, expected, "%s", text.items);
    free(text.items);
    json_decref(props);
    rig_free(&r);
}

#define ON_RELAY(player) "player " player "\nselect class relay\n"

Test(keys_online, outputs_are_predicted)
{
    assert_outputs_after("check invariants\ncheck sync\n" ON_RELAY(
                             "a") "add-output C c In \"x # y\" 1.5 1\n"
                                  "remove-output 1\nset-output 2 target d\nset-output 1 parameter z\nundo\n"
                                  "set-output 1 delay soon\nduplicate\nremove-output 1",
                         "B/b/In//0/-1;C/d/In/x # y/1.5/1;");
}

Test(keys_online, two_who_edit_outputs_at_once_keep_theirs_and_undo_their_own)
{
    assert_outputs_after(
        "check invariants\n" ON_RELAY("a") "add-output C c In \"\" 0 -1\nremove-output 0:1\nwait "
                                           "240\nundo\n" ON_RELAY(
                                               "b") "add-output C c In \"\" 0 -1\nset-output 0:2 delay 3",
        "A/a/In//0/-1;B/b/In//3/-1;C/c/In//0/-1;C/c/In//0/-1;");
}
