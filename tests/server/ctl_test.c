// netgizmo-ctl, on a real server.
#include "server/store/tables/database.h"
#include "shared/os/clock.h"
#include "shared/os/file.h"
#include "shared/os/local_socket.h"
#include "tests/support/hosts.h"

#include <regex.h>
#include <sys/stat.h>
#include <unistd.h>

HOSTING_SUITE(ctl);

#define NASTY "x\" left\\ {a=\"1\"} %s \xF0\x9F\x98\x80"
#define NASTY_QUOTED "\"x\\\" left\\\\ {a=\\\"1\\\"} %s \xF0\x9F\x98\x80\""
#define LIFTS(x) "goto " x " -150 110\ntool select\naim " x " 0 16\nclick\ngrab move-z\ntype 4\n"

static server_process serve_floor(void)
{
    write_floor_map("floor.map", "");
    return server_start("--map", "floor.map", "--world", "w.db");
}

static void assert_lines_match(const char *text, const char *pattern)
{
    regex_t compiled;
    cr_assert_eq(regcomp(&compiled, pattern, REG_EXTENDED | REG_NOSUB), 0);
    cr_assert_neq(text[0], '\0');
    for (size_t length = 0; *text != '\0'; text += length + 1) {
        length = strcspn(text, "\n");
        char *line = ng_text_copy((ng_text){text, length});
        CHECK(regexec(&compiled, line, 0, NULL, 0) == 0, "the line '%s'", line);
        free(line);
    }
    regfree(&compiled);
}

Test(ctl, a_name_stays_text_in_the_log_the_lists_and_the_metrics)
{
    write_floor_map("floor.map", "{\n\"origin\" \"worth a warning\"\n}\n");
    server_process server = server_start("--map", "floor.map", "--world", "w.db");
    assert_logged(&server, "Z warning floor.map:");
    ng_client *client = client_join(&server, (ng_client_desc){.hello.name = {NASTY}});
    json_t *players = ctl("players");
    const char *name = "";
    json_unpack(players, "{s[{ss}]}", "players", "name", &name);
    cr_assert_str_eq(name, NASTY);
    json_decref(players);
    assert_succeeds(ARGS(CTL_PROGRAM, "players"), NASTY_QUOTED "\n");
    process metrics = process_run(ARGS(CTL_PROGRAM, "metrics"));
    assert_mentions(metrics.out, "netgizmo_player_round_trip_seconds{player=" NASTY_QUOTED "} ");
    assert_mentions(metrics.out, "\nnetgizmo_players 1\n");
    assert_lines_match(
        metrics.out,
        "^(# (HELP|TYPE) netgizmo_[a-z_]+ .+|netgizmo_[a-z_]+(\\{player=\"([^\"\\]|\\\\.)*\"})? [0-9.e-]+)$");
    process_free(&metrics);
    assert_succeeds(ARGS(CTL_PROGRAM, "kick", NASTY), "kicked " NASTY_QUOTED);
    FRAMES_UNTIL(client, ng_client_state_of(client) == NG_CLIENT_FAILED);
    assert_mentions(ng_client_error(client)->message, "kicked you out");
    ng_client_destroy(client);
    assert_fails(ARGS(CTL_PROGRAM, "checkpoint", "two\nlines"), 1, "printable");
    process_stop(&server.process);
    assert_mentions(server.process.err, "Z info " NASTY_QUOTED " joined from 127.0.0.1:");
    assert_lines_match(server.process.err, "^[0-9-]{10}T[0-9:]{8}Z (info|warning|error) ");
    server_stop(&server);
}

Test(ctl, a_ban_outlasts_a_restart_and_spares_the_others_on_this_machine)
{
    server_process server = serve_floor();
    bot_check(&server, PLACES_AT("mal", "0"));
    assert_fails(ARGS(CTL_PROGRAM, "kick", "mal"), 1, "\"mal\" is not here");
    assert_fails(ARGS(CTL_PROGRAM, "ban", "nobody"), 1, "there is no player \"nobody\"");
    assert_succeeds(ARGS(CTL_PROGRAM, "ban", "mal"), "banned \"mal\"\n");
    server_kill(&server);
    server = serve_floor();
    write_text("mal.scn", "player mal");
    assert_fails(ARGS(BOT_PROGRAM, "--connect", server.address, "mal.scn"), 1, "has banned you");
    ng_client *other = client_join(&server, (ng_client_desc){0});
    json_decref(ctl("ban", "127.0.0.1"));
    FRAMES_UNTIL(other, ng_client_state_of(other) == NG_CLIENT_FAILED);
    ng_client_destroy(other);
    cr_assert_eq(number_in(ctl("unban", "mal"), "lifted"), 1);
    assert_fails(ARGS(BOT_PROGRAM, "--connect", server.address, "mal.scn"), 1, "has banned you");
    json_decref(ctl("unban", "127.0.0.1"));
    cr_assert_eq(number_in(ctl("bans"), "bans"), 0);
    bot_check(&server, "player mal");
    server_stop(&server);
}

Test(ctl, a_ban_of_a_second_window_that_has_left_covers_its_user)
{
    server_process server = serve_floor();
    const ng_client_desc eve = {.connection.credentials.identity = {{7}}, .hello.name = {"eve"}};
    ng_client *first = client_join(&server, eve);
    ng_client_desc again = eve;
    again.connection.address = server.address;
    ng_client *second = ng_client_create(&again, ng_clock_now());
    FRAMES_UNTIL(first, (client_frame(second), ng_client_state_of(second) == NG_CLIENT_PLAYING));
    client_place(second, 0, 0);
    FRAMES_UNTIL(second, ng_client_statistics(second).unconfirmed == 0);
    json_decref(ctl("kick", "eve 2"));
    ng_client_destroy(second);
    assert_succeeds(ARGS(CTL_PROGRAM, "ban", "eve 2"), "banned \"eve 2\"\n");
    cr_assert_eq(number_in(ctl("players"), "players"), 0);
    ng_client_destroy(first);
    first = ng_client_create(&again, ng_clock_now());
    FRAMES_UNTIL(first, ng_client_state_of(first) == NG_CLIENT_FAILED);
    assert_mentions(ng_client_error(first)->message, "has banned you");
    ng_client_destroy(first);
    bot_check(&server, "player eve");
    server_stop(&server);
}

Test(ctl, a_restore_reaches_a_player_in_mid_drag_and_can_be_taken_back)
{
    server_process server = serve_floor();
    const uint64_t early = hash_in(bot_play(&server, PLACES_AT("ana", "0"), NULL, NULL));
    cr_assert_eq(number_in(ctl("checkpoint", "early"), "props"), 1);
    assert_fails(ARGS(CTL_PROGRAM, "checkpoint", "early"), 1, "the name 'early' is taken");
    const uint64_t late = hash_in(bot_play(&server, PLACES_AT("ana", "99") LIFTS("0"), NULL, NULL));
    ng_client *client = client_join(&server, (ng_client_desc){0});
    ng_client_act(client, NG_ACTION_SELECT_ALL);
    ng_controls controls = ng_client_controls(client);
    controls.eye = ng_point_from(ng_dv(99, 0, 200));
    controls.input.aim = ng_aim_from(ng_dv(0, 0, -1));
    ng_client_steer(client, &controls);
    ng_client_session_pick_up(ng_client_session_of(client), true);
    FRAMES_UNTIL(client, ng_client_statistics(client).unconfirmed == 0);
    cr_assert(ng_is_holding(ng_client_self(client)));
    assert_fails(ARGS(CTL_PROGRAM, "restore", "never"), 1, "there is no checkpoint 'never'");
    cr_assert_eq(ng_client_scene(client)->host_changes, 0);
    cr_assert_eq(number_in(ctl("restore", "early"), "changed"), 2);
    FRAMES_UNTIL(client,
                 ng_client_scene(client)->world->hash == early && !ng_is_holding(ng_client_self(client)));
    cr_assert_eq(ng_client_scene(client)->host_changes, 2);
    ng_client_destroy(client);
    server_kill(&server); // it has answered, so that is saved
    server = serve_floor();
    cr_assert_eq(hash_in(ctl("status")), early);
    json_decref(ctl("restore", "before-last-change"));
    cr_assert_eq(hash_in(ctl("status")), late);
    json_decref(ctl("forget", "early"));
    cr_assert_eq(number_in(ctl("checkpoints"), "checkpoints"), 1);
    assert_fails(ARGS(CTL_PROGRAM, "restore", (WORLDS "/version-1.db")), 1, "it holds another map");
    server_stop(&server);
}

Test(ctl, a_restore_or_revert_that_changes_nothing_keeps_the_way_back)
{
    write_floor_map("floor.map", "");
    server_process server = server_start("--map", "floor.map", "--world", "other.db");
    bot_check(&server, PLACES_AT("ana", "0") "aim 60 0 0\nclick");
    server_stop(&server);
    server = serve_floor();
    json_decref(ctl("checkpoint", "empty"));
    const uint64_t work = hash_in(bot_play(&server, PLACES_AT("ana", "0"), NULL, NULL));
    cr_assert_eq(number_in(ctl("restore", "empty"), "changed"), 1);
    assert_fails(ARGS(CTL_PROGRAM, "restore", "./other.db"), 1, "props that this world never had");
    assert_succeeds(ARGS(CTL_PROGRAM, "restore", "empty"), "which changed 0 props\n");
    cr_assert_eq(number_in(ctl("revert", "ana"), "changed"), 0);
    json_decref(ctl("restore", "before-last-change"));
    cr_assert_eq(hash_in(ctl("status")), work);
    server_stop(&server);
}

/// Places a crate while the command waits for the disk, and then takes the command back.
static void assert_way_back_has_late_edit(ng_client *client, const char *command, const char *argument)
{
    ng_database stall;
    cr_assert(ng_database_open(&stall, "w.db", "w.db") && ng_database_run(&stall, "BEGIN EXCLUSIVE"));
    process change = process_start(ARGS(CTL_PROGRAM, "--json", command, argument));
    ng_clock_sleep(500 * NG_MILLISECOND);
    client_place(client, 64.0 * ng_client_self(client)->status.next_serial, 0);
    FRAMES_UNTIL(client, ng_client_statistics(client).unconfirmed == 0);
    const uint64_t work = ng_client_scene(client)->world->hash;
    ng_database_close(&stall);
    cr_assert_gt(number_in(process_json(&change), "changed"), 0);
    json_decref(ctl("restore", "before-last-change"));
    cr_assert_eq(hash_in(ctl("status")), work, "after %s", command);
}

Test(ctl, the_way_back_has_every_edit_up_to_the_instant_of_the_change)
{
    server_process server = serve_floor();
    json_decref(ctl("checkpoint", "empty"));
    bot_check(&server, PLACES_AT("ana", "0"));
    ng_client *client = client_join(&server, (ng_client_desc){0});
    assert_way_back_has_late_edit(client, "restore", "empty");
    assert_way_back_has_late_edit(client, "revert", "ana");
    ng_client_destroy(client);
    server_stop(&server);
}

Test(ctl, a_revert_takes_back_one_players_edits_and_nobody_elses)
{
    server_process server = serve_floor();
    bot_check(&server, PLACES_AT("ana", "0") "aim 60 0 0\nclick\naim -60 0 0\nclick");
    bot_check(&server, PLACES_AT("mal", "200") LIFTS("0") LIFTS("0")
                           LIFTS("60") "aim -60 0 16\nclick\ndelete\nexpect props 3");
    bot_check(&server, "player ana\n" LIFTS("60") "expect prop 60 0 24");
    server_stop(&server);
    server = serve_floor();
    json_t *answer = ctl("revert", "mal");
    cr_assert_eq(number_in(json_incref(answer), "left"), 1);
    cr_assert_eq(number_in(answer, "changed"), 3);
    bot_check(&server,
              "player ana\nexpect props 3\nexpect prop 0 0 16\nexpect prop -60 0 16\nexpect prop 60 0 24");
    ng_clock_sleep(1100 * NG_MILLISECOND);
    cr_assert_eq(number_in(ctl("revert", "ana", "--minutes", "0"), "changed"), 0);
    server_stop(&server);
}

Test(ctl, an_export_replaces_no_world_and_the_map_only_if_asked)
{
    const char *const world = "caf\xE9.db";
    write_floor_map("floor.map", "");
    copy_file("floor.map", "original");
    copy_file(WORLDS "/version-1.db", "other.db");
    cr_assert_eq(symlink("floor.map", "link.map"), 0);
    server_process server = server_start("--map", "floor.map", "--world", world);
    bot_check(&server, PLACES_AT("ana", "0"));
    server_stop(&server);
    server = server_start("--world", world);
    assert_fails(ARGS(CTL_PROGRAM, "export", "floor.map"), 1, "add --overwrite");
    assert_fails(ARGS(CTL_PROGRAM, "export", "link.map"), 1, "add --overwrite");
    assert_same_file("floor.map", "original");
    const char *const worlds[] = {world, "caf\xE9.db.backup-1", "other.db"};
    for (size_t i = 0; i < NG_COUNT(worlds); i++)
        assert_fails(ARGS(CTL_PROGRAM, "export", worlds[i], "--overwrite"), 1, "SQLite database");
    assert_fails(ARGS(LAGSIM_PROGRAM, (SCENARIOS "/one-drag.scn"), "--export", "other.db"), 1,
                 "SQLite database");
    assert_same_file("other.db", WORLDS "/version-1.db");
    json_decref(ctl("export", "floor.map", "--overwrite"));
    server_stop(&server);
}

Test(ctl, no_output_replaces_a_file_of_another_type)
{
    server_process server = server_start("--no-save", "--key-file", "key", "--record", "r.ngr");
    copy_file("key", "original");
    assert_fails(ARGS(CTL_PROGRAM, "export", "key"), 1, "key exists and is not a map");
    assert_fails(ARGS(CTL_PROGRAM, "export", "r.ngr"), 1, "r.ngr exists and is not a map");
    assert_fails(ARGS(LAGSIM_PROGRAM, (SCENARIOS "/one-drag.scn"), "--export", "key"), 1, "is not a map");
    assert_fails(ARGS(LAGSIM_PROGRAM, (SCENARIOS "/one-drag.scn"), "--plot", "key"), 1, "is no .svg file");
    assert_same_file("key", "original");
    for (int again = 0; again < 2; again++) {
        json_decref(ctl("export", "map with no ending"));
        assert_succeeds(ARGS(LAGSIM_PROGRAM, (SCENARIOS "/one-drag.scn"), "--plot", "plot"), "Converged");
    }
    json_decref(ctl("export", "original", "--overwrite"));
    assert_same_file("original", "map with no ending");
    server_stop(&server);
}

Test(ctl, an_export_of_a_served_world_from_its_file_says_so)
{
    server_process server = server_start("--world", "w.db", "--control", "c.sock");
    for (int is_served = 1; is_served >= 0; is_served--) {
        process run = process_run(ARGS(CTL_PROGRAM, "export", "out.map", "--world", "w.db"));
        cr_assert(run.status == 0 && (strstr(run.err, "has only what it has saved") != NULL) == is_served,
                  "%s", run.err);
        process_free(&run);
        if (is_served)
            server_stop(&server);
    }
}

Test(ctl, it_finds_the_server_or_says_how_to_name_it)
{
    assert_fails(ARGS(CTL_PROGRAM, "status"), 1, "no server of this user's is running");
    assert_fails(ARGS(CTL_PROGRAM, "kick"), 2, "kick takes PLAYER");
    server_process first = serve_floor();
    server_process second = server_start("--no-save");
    assert_fails(ARGS(CTL_PROGRAM, "status"), 1, "choose one with --port or --world");
    cr_assert(number_in(ctl("status", "--world", "./w.db"), "props") == 0 &&
              number_in(ctl("status", "--port", second.port), "props") == 3);
    assert_fails(ARGS(CTL_PROGRAM, "checkpoint", "x", "--port", second.port), 1, "needs a world file");
    server_kill(&second);
    assert_fails(ARGS(CTL_PROGRAM, "export", "floor.map"), 1, "floor.map is the map that was opened");
    server_stop(&first);
}

Test(ctl, the_socket_is_its_owners_alone_at_any_path_and_a_silent_caller_holds_nobody_up)
{
    char path[200] = "";
    memset(path, 'd', 150);
    cr_assert_eq(mkdir(path, 0777), 0);
    memcpy(path + 150, "/c.sock", 8);
    server_process server = server_start("--no-save", "--control", path);
    assert_fails(ARGS(SERVER_PROGRAM, "--port", "0", "--no-save", "--control", path), 1,
                 "another server does");
    struct stat facts;
    cr_assert(stat(path, &facts) == 0 && S_ISSOCK(facts.st_mode) && (facts.st_mode & 0777) == 0600);
    const int silent = ng_local_connect(path);
    const int babbler = ng_local_connect(path);
    char reply[256] = "";
    cr_assert(write(silent, "{", 1) == 1 && write(babbler, "\xFF]\n", 3) == 3 &&
              read(babbler, reply, sizeof(reply) - 1) > 0);
    assert_mentions(reply, "{\"error\":\"a request is one line of JSON");
    cr_assert_eq(number_in(ctl("status", "--control", path), "props"), 3);
    close(silent);
    close(babbler);
    server_kill(&server);
    server = server_start("--no-save", "--control", path);
    server_stop(&server);
    cr_assert_not(ng_file_exists(path));
}
