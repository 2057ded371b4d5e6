// Chat and pings, from scenarios.
#include "client/script/report.h"
#include "tests/support/hosts.h"
#include "tests/support/rig.h"

HOSTING_SUITE(chat);

static const ng_chat *chat_of(const rig *r, size_t player)
{
    return ng_client_session_chat(ng_client_session_of(rig_actor(r, player)->client));
}

static json_t *list_in(json_t *report, size_t player, const char *name)
{
    json_t *list = json_object_get(json_array_get(json_object_get(report, "players"), player), name);
    cr_assert(json_is_array(list));
    return list;
}

static const char *text_in(json_t *heard, size_t index, const char *name)
{
    const char *text = json_string_value(json_object_get(json_array_get(heard, index), name));
    cr_assert_not_null(text, "line %zu has no %s", index, name);
    return text;
}

static json_t *report_of(const rig *r)
{
    const ng_report report = ng_simulation_report(r->sim);
    return ng_report_json(&report);
}

Test(chat, everyone_hears_every_line_once_and_in_one_order_on_a_bad_link)
{
    ng_buffer scenario = {0};
    for (int player = 0; player < 2; player++) {
        ng_buffer_print(&scenario, "player %c\n", 'a' + player);
        for (int line = 0; line < NG_POST_BURST; line++)
            ng_buffer_print(&scenario, "say %d %0*d\n", line, line % 10 == 0 ? 900 : 1, 0);
    }
    ng_buffer_print(&scenario, "player c\nfault loss-down 60\n");
    rig r = rig_start((rig_desc){scenario.items, .link = {500, 50, 25, 0}});
    rig_finish(&r);
    json_t *report = report_of(&r);
    json_t *heard = list_in(report, 2, "heard");
    cr_assert_eq(json_array_size(heard), 2 * (size_t)NG_POST_BURST);
    long next[2] = {0};
    for (size_t i = 0; i < json_array_size(heard); i++)
        CHECK(strtol(text_in(heard, i, "text"), NULL, 10) == next[text_in(heard, i, "from")[0] - 'a']++,
              "line %zu is out of order", i);
    for (size_t player = 0; player < 2; player++)
        cr_assert(json_equal(heard, list_in(report, player, "heard")) &&
                  rig_stats(&r, player).mispredictions == 0);
    json_decref(report);
    rig_free(&r);
    free(scenario.items);
}

Test(chat, a_line_is_the_rest_of_the_line_quoted_or_not)
{
    static const char *const lines[][2] = {
        {"  two  words ", "two  words"},
        {"\" a # b \" # why", " a # b "},
        {"door #3 in C# # why", "door #3 in C#"},
        {"\"hi\" she said", "\"hi\" she said"},
        {"a 5\" nail \\n %s%n", "a 5\" nail \\n %s%n"},
        {"\xE4\xB8\x96 \xF0\x9F\x98\x80", "\xE4\xB8\x96 \xF0\x9F\x98\x80"},
        {"a\tb\x1B[2J\xC2\x9B\xFF", "a b?[2J??"},
    };
    ng_buffer scenario = {0};
    ng_buffer_print(&scenario, "player a\nsay \"\"\n");
    for (size_t i = 0; i < NG_COUNT(lines); i++)
        ng_buffer_print(&scenario, "say %s\n", lines[i][0]);
    rig r = rig_play(scenario.items);
    json_t *report = report_of(&r);
    cr_assert_eq(json_array_size(list_in(report, 0, "heard")), NG_COUNT(lines));
    for (size_t i = 0; i < NG_COUNT(lines); i++)
        cr_assert_str_eq(text_in(list_in(report, 0, "heard"), i, "text"), lines[i][1]);
    json_decref(report);
    rig_free(&r);
    free(scenario.items);
}

Test(chat, past_a_limit_a_line_is_refused_with_the_reason)
{
    ng_buffer scenario = {0};
    ng_buffer_print(&scenario,
                    "player a\nsay %01000d\nsay %01001d\n"
                    "player b\nrepeat 110\nsay x\nend\nwait 60\nsay again\n",
                    0, 0);
    rig r = rig_start((rig_desc){.scenario = scenario.items});
    rig_finish(&r);
    assert_mentions(rig_told(&r, 0), "at most 1000 bytes");
    assert_mentions(rig_told(&r, 1), "2 a second");
    json_t *report = report_of(&r);
    json_t *heard = list_in(report, 0, "heard");
    cr_assert_eq(json_array_size(heard), 1 + 111 - chat_of(&r, 1)->refusals);
    cr_assert(chat_of(&r, 0)->refusals == 1 && chat_of(&r, 1)->refusals == 7);
    cr_assert_str_eq(text_in(heard, json_array_size(heard) - 1, "text"), "again");
    json_decref(report);
    rig_free(&r);
    free(scenario.items);
}

Test(chat, a_ping_shows_at_once_even_in_a_drag_and_others_can_go_to_it)
{
    rig r =
        rig_start((rig_desc){ONE_CRATE "player a\ngoto 0 -100 16\naim 0 0 16\nping\nclick\ngrab move-z\n"
                                       "say look\nrelease\nplayer b\ngoto 900 900 90\nwait 240\nfocus ping",
                             .link = {500, 50, 25, 0}});
    while (ng_chat_count(chat_of(&r, 0)) < 2)
        rig_step(&r);
    cr_assert(chat_of(&r, 0)->unconfirmed.count == 2 && rig_seconds(&r) < 0.2);
    const ng_time shown_at = ng_chat_last_ping(chat_of(&r, 0))->shown_at;
    rig_finish(&r);
    cr_assert(ng_chat_count(chat_of(&r, 0)) == 2 && ng_chat_last_ping(chat_of(&r, 0))->shown_at == shown_at);
    assert_near(ng_point_vector(ng_chat_last_ping(chat_of(&r, 1))->spot), ng_dv(0, -16, 16), 0.1);
    assert_near(ng_point_vector(ng_client_self(rig_actor(&r, 1)->client)->status.eye), ng_dv(0, -212, 16),
                0.5);
    cr_assert_eq(rig_stats(&r, 0).mispredictions, 0);
    rig_free(&r);
}

Test(chat, a_viewer_is_heard_by_the_bot_the_log_and_a_replay)
{
    server_process server = server_start("--no-save", "--record", "r.ngr");
    json_decref(bot_play(&server, "player early\nsay before", NULL, NULL));
    json_t *report = bot_play(&server, "player \"a \\ b\"\nsay \x1B[1m%s\nping\nplayer c", "--view", NULL);
    json_t *heard = list_in(report, 1, "heard");
    cr_assert(json_array_size(heard) == 1 && json_array_size(list_in(report, 1, "pings")) == 1);
    cr_assert_str_eq(text_in(heard, 0, "from"), "a \\ b");
    assert_logged(&server, "info \"a \\\\ b\" says: ?[1m%s\n");
    server_stop(&server);
    json_t *replay = run_json(ARGS(LAGSIM_PROGRAM, "--replay", "r.ngr", "--json"));
    const size_t last = json_array_size(json_object_get(replay, "players")) - 1;
    cr_assert_str_eq(text_in(list_in(replay, 0, "heard"), 0, "text"), "before");
    heard = list_in(replay, last, "heard");
    cr_assert_str_eq(text_in(heard, json_array_size(heard) - 1, "text"), "?[1m%s");
    json_decref(replay);
    json_decref(report);
}
