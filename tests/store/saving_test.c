// Whatever is shown as saved is in the world file, whatever happens to the server or its disk.
#define _GNU_SOURCE // NOLINT(bugprone-reserved-identifier,cert-dcl37-c,cert-dcl51-cpp): for prlimit
#include "server/store/world_file.h"
#include "shared/os/clock.h"
#include "shared/os/file.h"
#include "tests/support/hosts.h"

#include <fcntl.h>
#include <signal.h>
#include <sys/resource.h>
#include <sys/stat.h>
#include <unistd.h>

HOSTING_SUITE(saving);

#define EDITORS 4

static server_process serve_floor(void)
{
    write_floor_map("floor.map", "");
    return server_start("--map", "floor.map", "--world", "w.db");
}

static ng_save_state save_state(const ng_client *client)
{
    return ng_client_statistics(client).save_state;
}

/// It places crates, and now and then takes one back.
typedef struct builder {
    ng_client *client;
    uint32_t number;
    uint32_t saved_until; // the serials below this were shown as saved...
    ng_table saved;       // ...and these are the props among them, which it never touches again
} builder;

static void build(builder *b, ng_random *random)
{
    client_frame(b->client);
    const ng_world *world = ng_client_scene(b->client)->world;
    const ng_save_state state = save_state(b->client);
    const uint32_t next = ng_client_self(b->client)->status.next_serial;
    for (; (state == NG_SAVE_DONE || state == NG_SAVE_OWN_DONE) && b->saved_until < next; b->saved_until++)
        *(ng_prop *)ng_table_put(&b->saved, b->saved_until) =
            ng_world_prop_or_none(world, (ng_id){b->number, b->saved_until});
    // It waits for each few clicks to be saved, while the others keep the server busy.
    if (b->saved_until + 3 <= next)
        return;
    const ng_dvec at = random_vector(random, 4000);
    client_place(b->client, at.x, at.y);
    if (random_below(random, 4) == 0 && ng_world_prop(world, (ng_id){b->number, next}) != NULL)
        ng_client_act(b->client, NG_ACTION_UNDO);
}

static void rejoin_and_check(builder *b, const server_process *server, uint8_t identity)
{
    b->client = client_join(server, (ng_client_desc){.connection.credentials.identity = {{identity}}});
    const ng_player *self = ng_client_self(b->client);
    for (size_t i = 0; i < b->saved.count; i++) {
        const ng_prop *shown = ng_table_at(&b->saved, i);
        const ng_prop found = ng_world_prop_or_none(ng_client_scene(b->client)->world, shown->id);
        CHECK(ng_prop_equal(shown, &found), "prop %u:%u is not as it was saved", shown->id.creator,
              shown->id.serial);
        CHECK(self->number == b->number &&
                  (shown->kind == NG_NO_KIND || self->status.next_serial > shown->id.serial),
              "an id would be used again");
    }
    b->number = self->number;
    b->saved_until = self->status.next_serial;
}

/// NETGIZMO_KILLS asks for more.
Test(saving, kill_9_at_random_moments_under_load_loses_no_saved_edit)
{
    const char *asked = getenv("NETGIZMO_KILLS");
    const long kills = asked != NULL ? strtol(asked, NULL, 10) : 6;
    ng_random random = {.seed = 6};
    builder builders[EDITORS] = {0};
    size_t saved = 0;
    long mid_commit = 0;
    for (long round = 0; round <= kills; round++) {
        server_process server = serve_floor();
        for (uint8_t i = 0; i < EDITORS; i++) {
            builders[i].saved.record_size = sizeof(ng_prop);
            rejoin_and_check(&builders[i], &server, i + 1);
        }
        const ng_time end = ng_clock_now() + (ng_time)ng_random_range(&random, 200e3, 500e3);
        // Every other kill is aimed at the middle of a commit, when the journal is there.
        while (ng_clock_now() < end ||
               (round % 2 == 1 && !ng_file_exists("w.db-journal") && ng_clock_now() < end + NG_SECOND))
            build(&builders[random_below(&random, EDITORS)], &random);
        server_kill(&server);
        mid_commit += ng_file_exists("w.db-journal");
        for (size_t i = 0; i < EDITORS; i++)
            ng_client_destroy(builders[i].client);
    }
    for (size_t i = 0; i < EDITORS; i++) {
        saved += builders[i].saved.count;
        ng_table_free(&builders[i].saved);
    }
    cr_assert_gt(saved, (size_t)kills);
    cr_log_info("%ld kills, %ld of them in mid-commit; %zu edits were shown as saved", kills, mid_commit,
                saved);
}

static void limit_files(const server_process *server, rlim_t bytes)
{
    cr_assert_eq(prlimit(server->process.id, RLIMIT_FSIZE, &(struct rlimit){bytes, RLIM_INFINITY}, NULL), 0);
}

static size_t props_in_file(const char *path)
{
    ng_world_file file;
    ng_error error;
    cr_assert(ng_world_file_read(&file, path, NULL, &error), "%s", error.message);
    const size_t count = file.contents.props.count;
    ng_world_file_close(&file);
    return count;
}

/// Places crates until the disk is full, and returns how many were shown as saved.
static size_t fill_the_disk(const server_process *server, ng_client *client)
{
    struct stat facts;
    stat("w.db", &facts);
    limit_files(server, (rlim_t)facts.st_size);
    for (size_t saved = 0, turn = 0;; turn++) {
        for (int i = 0; i < 20; i++)
            client_place(client, 40.0 * i, 40.0 * (double)turn);
        FRAMES_UNTIL(client, save_state(client) != NG_SAVE_UNDER_WAY);
        if (save_state(client) != NG_SAVE_DONE)
            return saved;
        saved = ng_client_scene(client)->world->props.count;
    }
}

Test(saving, a_full_disk_is_told_and_nothing_is_shown_as_saved_until_it_is)
{
    server_process server = serve_floor();
    ng_client *client = client_join(&server, (ng_client_desc){0});
    const size_t saved = fill_the_disk(&server, client);
    cr_assert_eq(save_state(client), NG_SAVE_DISK_FULL);
    cr_assert_geq(props_in_file("w.db"), saved);
    assert_logged(&server, "error not saving: the server's disk is full");
    assert_succeeds(ARGS(CTL_PROGRAM, "status"), "failed: the server's disk is full");
    assert_fails(ARGS(CTL_PROGRAM, "checkpoint", "x"), 1, "disk is full");
    write_text("s.scn", PLACES_AT("bo", "-300"));
    assert_fails(ARGS(BOT_PROGRAM, "--connect", server.address, "s.scn"), 1,
                 "the edits are not saved: the server's disk is full");

    limit_files(&server, RLIM_INFINITY);
    FRAMES_UNTIL(client, save_state(client) == NG_SAVE_DONE);
    assert_logged(&server, "can be written again");
    server_kill(&server);
    cr_assert_eq(props_in_file("w.db"), ng_client_scene(client)->world->props.count);
    ng_client_destroy(client);
}

Test(saving, a_server_that_stops_with_a_full_disk_fails_and_keeps_what_was_saved)
{
    server_process server = serve_floor();
    ng_client *client = client_join(&server, (ng_client_desc){0});
    const size_t saved = fill_the_disk(&server, client);
    process_stop(&server.process);
    cr_assert_eq(server.process.status, 1);
    assert_mentions(server.process.err, "props are not saved: the server's disk is full");
    process_free(&server.process);
    cr_assert_geq(props_in_file("w.db"), saved);
    ng_client_destroy(client);
}

Test(saving, a_world_file_that_is_moved_away_is_not_shown_as_saved)
{
    server_process server = serve_floor();
    ng_client *client = client_join(&server, (ng_client_desc){0});
    cr_assert_eq(rename("w.db", "elsewhere.db"), 0);
    client_place(client, 0, 0);
    FRAMES_UNTIL(client, save_state(client) != NG_SAVE_UNDER_WAY);
    cr_assert_eq(save_state(client), NG_SAVE_READ_ONLY);
    cr_assert_eq(rename("elsewhere.db", "w.db"), 0);
    FRAMES_UNTIL(client, save_state(client) == NG_SAVE_DONE);
    ng_client_destroy(client);
    server_stop(&server);
}

static void assert_stops_unsaved(server_process *server, const char *advice)
{
    process_stop(&server->process);
    cr_assert_eq(server->process.status, 1, "%s", server->process.err);
    assert_mentions(strstr(server->process.err, "stopped: "), advice);
    process_free(&server->process);
}

Test(saving, edits_that_the_file_will_not_take_at_a_stop_go_to_a_rescue_copy)
{
    server_process server = serve_floor();
    bot_check(&server, PLACES_AT("ana", "0"));
    json_decref(ctl("checkpoint", "one"));
    ng_database reader;
    cr_assert(ng_database_open(&reader, "w.db", "w.db") && ng_database_run(&reader, "BEGIN IMMEDIATE"));
    ng_client *client = client_join(&server, (ng_client_desc){0});
    client_place(client, 64, 0);
    FRAMES_UNTIL(client, save_state(client) == NG_SAVE_FAILED);
    ng_client_destroy(client);
    assert_stops_unsaved(&server, "move w.db.rescue to w.db");
    ng_database_close(&reader);
    server = serve_floor();
    assert_logged(&server, "w.db.rescue has later edits than w.db");
    server_stop(&server);
    cr_assert(props_in_file("w.db") == 1 && rename("w.db.rescue", "w.db") == 0);
    server = serve_floor();
    cr_assert_eq(number_in(ctl("restore", "one"), "changed"), 1);
    server_stop(&server);
}

Test(saving, a_world_file_that_is_deleted_while_idle_is_rescued_whole_and_can_be_put_back)
{
    server_process server = serve_floor();
    bot_check(&server, PLACES_AT("ana", "0"));
    json_decref(ctl("checkpoint", "one"));
    ng_client *client = client_join(&server, (ng_client_desc){0});
    cr_assert_eq(unlink("w.db"), 0);
    FRAMES_UNTIL(client, save_state(client) == NG_SAVE_READ_ONLY);
    assert_logged(&server, "move w.db.rescue to w.db");
    cr_assert_eq(props_in_file("w.db.rescue"), 1);
    client_place(client, 64, 0);
    FRAMES_UNTIL(client, props_in_file("w.db.rescue") == 2);
    cr_assert_eq(rename("w.db.rescue", "w.db"), 0);
    FRAMES_UNTIL(client, save_state(client) == NG_SAVE_DONE);
    cr_assert_eq(number_in(ctl("restore", "one"), "changed"), 1);
    ng_client_destroy(client);
    server_stop(&server);
    cr_assert_eq(props_in_file("w.db"), 1);
}

Test(saving, a_world_file_that_is_deleted_just_before_the_end_is_rescued)
{
    server_process server = server_start("--world", "w.db", "--backups", "0");
    bot_check(&server, PLACES_AT("ana", "0"));
    cr_assert_eq(unlink("w.db"), 0);
    assert_stops_unsaved(&server, "move w.db.rescue to w.db");
    cr_assert_eq(props_in_file("w.db.rescue"), 4);
    assert_fails(ARGS(SERVER_PROGRAM, "--port", "0", "--world", "w.db"), 1, "copy w.db.rescue to its name");
}

Test(saving, a_world_whose_folder_is_gone_is_rescued_to_the_data_folder)
{
    cr_assert_eq(mkdir("room", 0700), 0);
    server_process server = server_start("--world", "room/w.db", "--backups", "0");
    bot_check(&server, PLACES_AT("ana", "0"));
    cr_assert_eq(rename("room", "bin"), 0);
    assert_stops_unsaved(&server, "/netgizmo/worlds/w.db.rescue to room/w.db");
    cr_assert_eq(props_in_file("netgizmo/worlds/w.db.rescue"), 4);
}

Test(saving, a_server_goes_on_saving_when_its_current_folder_is_renamed)
{
    cr_assert(mkdir("room", 0700) == 0 && chdir("room") == 0);
    server_process server = serve_floor();
    ng_client *client = client_join(&server, (ng_client_desc){0});
    cr_assert_eq(rename("../room", "../hall"), 0);
    client_place(client, 0, 0);
    FRAMES_UNTIL(client, save_state(client) == NG_SAVE_DONE);
    ng_client_destroy(client);
    server_stop(&server);
    cr_assert(props_in_file("w.db") == 1 && !ng_file_exists("w.db.rescue"));
}

/// With its time as it was, the file looks as it does when it is overwritten in the middle of a commit.
static void overwrite_world(const char *with, bool keeps_time)
{
    struct stat before;
    cr_assert_eq(stat("w.db", &before), 0);
    copy_file(with, "w.db");
    if (keeps_time)
        utimensat(AT_FDCWD, "w.db", (struct timespec[]){before.st_atim, before.st_mtim}, 0);
}

Test(saving, a_world_file_that_is_overwritten_is_left_alone_and_the_world_is_rescued_from_memory)
{
    write_text("nothing", "");
    const char *const intruders[] = {"w.db.backup-1", "w.db.backup-1", "nothing"};
    for (size_t i = 0; i < NG_COUNT(intruders); i++) {
        server_process server = serve_floor();
        bot_check(&server, PLACES_AT("ana", "0"));
        bot_check(&server, PLACES_AT("mal", "99"));
        json_decref(ctl("ban", "192.0.2.7"));
        ng_client *client = client_join(&server, (ng_client_desc){0});
        overwrite_world(intruders[i], i == 1);
        client_place(client, -99, 0);
        FRAMES_UNTIL(client, save_state(client) != NG_SAVE_UNDER_WAY);
        cr_assert_eq(save_state(client), NG_SAVE_READ_ONLY);
        const uint64_t hash = ng_client_scene(client)->world->hash;
        ng_client_destroy(client);
        assert_stops_unsaved(&server, "move w.db.rescue to w.db");
        assert_same_file("w.db", intruders[i]);
        cr_assert_eq(rename("w.db.rescue", "w.db"), 0);
        server = serve_floor();
        cr_assert_eq(hash_in(ctl("status")), hash);
        cr_assert_eq(number_in(ctl("unban", "192.0.2.7"), "lifted"), 1);
        assert_succeeds(ARGS(CTL_PROGRAM, "players"), "\"mal\"");
        server_stop(&server);
    }
}

Test(saving, the_rescue_copy_of_an_overwritten_file_has_the_undo_histories)
{
    server_process server = serve_floor();
    bot_check(&server, PLACES_AT("ana", "0") "aim 60 0 0\nclick");
    write_text("w.db", "overwritten");
    assert_stops_unsaved(&server, "move w.db.rescue to w.db");
    cr_assert_eq(rename("w.db.rescue", "w.db"), 0);
    server = serve_floor();
    bot_check(&server, "player ana\nexpect props 2\nundo\nexpect props 1");
    server_stop(&server);
}

Test(saving, a_file_that_has_the_last_commits_id_but_not_its_props_counts_as_overwritten)
{
    server_process server = serve_floor();
    bot_check(&server, PLACES_AT("ana", "0"));
    ng_client *client = client_join(&server, (ng_client_desc){0});
    ng_database other;
    cr_assert(ng_database_open(&other, "w.db", "w.db") && ng_database_run(&other, "DELETE FROM props"));
    ng_database_close(&other);
    FRAMES_UNTIL(client, save_state(client) == NG_SAVE_READ_ONLY && ng_file_exists("w.db.rescue"));
    ng_client_destroy(client);
    assert_stops_unsaved(&server, "move w.db.rescue to w.db");
    cr_assert(props_in_file("w.db.rescue") == 1 && props_in_file("w.db") == 0);
}

Test(saving, a_file_that_has_the_last_commits_id_but_not_its_bans_counts_as_overwritten)
{
    server_process server = serve_floor();
    json_decref(ctl("ban", "192.0.2.7"));
    ng_database other;
    cr_assert(ng_database_open(&other, "w.db", "w.db") && ng_database_run(&other, "DELETE FROM bans"));
    ng_database_close(&other);
    assert_stops_unsaved(&server, "move w.db.rescue to w.db");
}

Test(saving, a_world_file_that_is_only_touched_or_read_stays_saved)
{
    server_process server = serve_floor();
    bot_check(&server, PLACES_AT("ana", "0") "aim 60 0 0\nclick\nundo");
    json_decref(ctl("ban", "ana"));
    cr_assert(utimensat(AT_FDCWD, "w.db", NULL, 0) == 0 && props_in_file("w.db") == 1);
    bot_check(&server, PLACES_AT("bo", "99"));
    server_stop(&server);
    cr_assert_not(ng_file_exists("w.db.rescue"));
}

Test(saving, a_disk_that_stalls_holds_up_no_command)
{
    server_process server = serve_floor();
    ng_client *client = client_join(&server, (ng_client_desc){0});
    ng_database other;
    cr_assert(ng_database_open(&other, "w.db", "w.db") && ng_database_run(&other, "BEGIN EXCLUSIVE"));
    for (int i = 0; i < 10; i++) {
        client_place(client, 40.0 * i, 0);
        FRAMES_UNTIL(client, ng_client_statistics(client).unconfirmed == 0);
        CHECK(save_state(client) == NG_SAVE_UNDER_WAY, "%d after %d clicks", save_state(client), i);
    }
    ng_database_close(&other);
    FRAMES_UNTIL(client, save_state(client) == NG_SAVE_DONE);
    cr_assert_eq(props_in_file("w.db"), 10);
    ng_client_destroy(client);
    server_stop(&server);
}

Test(saving, sigterm_saves_and_tells_the_players_who_come_back_to_the_same_world)
{
    server_process server = serve_floor();
    ng_client *client = client_join(&server, (ng_client_desc){0});
    client_place(client, 0, 0);
    FRAMES_UNTIL(client, ng_client_statistics(client).unconfirmed == 0);
    kill(server.process.id, SIGTERM);
    FRAMES_UNTIL(client, ng_client_statistics(client).is_refused && process_has_ended(&server.process));
    assert_mentions(ng_client_error(client)->message, "has shut down");
    cr_assert_eq(save_state(client), NG_SAVE_DONE);
    server_stop(&server);
    server = server_start("--world", "w.db", "--port", server.port);
    FRAMES_UNTIL(client, ng_client_statistics(client).rejoins == 1);
    cr_assert_str_eq(ng_client_statistics(client).last_rejoin,
                     "Rejoined after the server restarted. Nothing of yours was under way.");
    client_place(client, 64, 0);
    FRAMES_UNTIL(client, save_state(client) == NG_SAVE_DONE);
    cr_assert(ng_client_scene(client)->world->props.count == 2 &&
              ng_world_prop(ng_client_scene(client)->world, (ng_id){1, 2}) != NULL);
    ng_client_destroy(client);
    server_stop(&server);
}

Test(saving, a_bot_fails_if_a_crash_may_have_lost_its_edit)
{
    server_process server = serve_floor();
    ng_database stall;
    cr_assert(ng_database_open(&stall, "w.db", "w.db") && ng_database_run(&stall, "BEGIN EXCLUSIVE"));
    write_text("s.scn", PLACES_AT("ana", "0"));
    process bot = process_start(ARGS(BOT_PROGRAM, "--connect", server.address, "s.scn"));
    while (number_in(ctl("status"), "props") == 0)
        cr_assert_not(process_has_ended(&bot), "%s", bot.err);
    server_kill(&server);
    ng_database_close(&stall);
    server = server_start("--world", "w.db", "--port", server.port);
    process_wait(&bot);
    cr_assert_eq(bot.status, 1);
    assert_mentions(bot.err, "edits that were not yet confirmed and saved");
    process_free(&bot);
    server_stop(&server);
}

Test(saving, each_map_has_its_own_file_in_the_data_folder_unless_saving_is_off)
{
    write_floor_map("floor.map", "");
    for (int run = 0; run < 3; run++) {
        server_process server =
            server_start("--map", run == 0 ? "floor.map" : "./floor.map", run == 1 ? "--no-save" : NULL);
        assert_logged(&server, run == 1 ? "saving nothing" : "/netgizmo/worlds/floor-");
        cr_assert_eq(number_in(bot_play(&server, PLACES_AT("ana", "0"), NULL, NULL), "props"),
                     run == 2 ? 2 : 1);
        server_stop(&server);
    }
    server_process server = server_start(NULL);
    assert_logged(&server, "/netgizmo/worlds/workshop.db, a new world with 3 props");
    server_stop(&server);
}

Test(saving, backups_rotate_and_each_is_a_world)
{
    write_floor_map("floor.map", "");
    server_process server =
        server_start("--map", "floor.map", "--world", "w.db", "--backups", "2", "--backup-minutes", "0");
    for (int i = 0; i < 4; i++)
        bot_check(&server, PLACES_AT("ana", "0"));
    server_stop(&server);
    cr_assert(props_in_file("w.db.backup-1") == 4 && props_in_file("w.db.backup-2") == 3);
    cr_assert_not(ng_file_exists("w.db.backup-3") || ng_file_exists("w.db.backup-0"));
    server = server_start("--world", "w.db");
    bot_check(&server, PLACES_AT("ana", "300"));
    cr_assert_eq(number_in(ctl("restore", "w.db.backup-2"), "changed"), 2);
    server_stop(&server);
    cr_assert(props_in_file("w.db") == 3 && props_in_file("w.db.backup-1") == 4, "none is due for an hour");
}

Test(saving, a_backup_that_is_owed_outlasts_a_restart_and_none_is_made_twice)
{
    server_process server = serve_floor();
    for (int i = 0; i < 2; i++)
        bot_check(&server, PLACES_AT("ana", "0"));
    server_stop(&server);
    for (int run = 0; run < 2; run++) {
        server = server_start("--world", "w.db", "--backup-minutes", "0");
        server_stop(&server);
        cr_assert(props_in_file("w.db.backup-1") == 2 && props_in_file("w.db.backup-2") == 1);
    }
}
