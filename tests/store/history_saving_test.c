// Undo histories in the world file: through restarts and kills, from version 1, and within their limits.
#include "server/server.h"
#include "server/store/tables/history_rows.h"
#include "server/store/tables/schema.h"
#include "shared/record/replay.h"
#include "tests/support/hosts.h"
#include "tests/support/rig.h"
#include "tools/lagsim/invent/invent.h"

#include <signal.h>

HOSTING_SUITE(history_saving);

#define LIFTS_AT(x) "tool select\ngoto " x " -150 110\naim " x " 0 16\nclick\ngrab move-z\ntype 4\n"

static server_process serve_floor(void)
{
    write_floor_map("floor.map", "");
    return server_start("--map", "floor.map", "--world", "w.db");
}

static int64_t number_in_world(const char *sql)
{
    ng_database db;
    ng_database_open(&db, "w.db", "w.db");
    const int64_t number = ng_database_number(&db, sql, 0);
    CHECK(ng_database_is_ok(&db), "%s", db.error.message);
    ng_database_close(&db);
    return number;
}

Test(history_saving, select_all_and_delete_is_undone_after_leaving_a_stop_and_a_kill)
{
    server_process server = serve_floor();
    bot_check(&server,
              PLACES_AT("ana", "0") "aim 60 0 0\nclick\ntool select\nselect all\ndelete\nexpect props 0");
    bot_check(&server, "player bo\nundo\nexpect props 0");
    bot_check(&server, "player ana\nundo\nexpect props 2\nexpect selected 2\nredo\nexpect corrections 0");
    server_stop(&server);
    server = serve_floor();
    bot_check(&server,
              "player ana\nundo\nexpect props 2\nundo\nexpect props 1\nwait 30\nexpect corrections 0");
    server_kill(&server);
    server = serve_floor();
    bot_check(&server, "player ana\nredo\nexpect prop 60 0 16\nredo\nexpect props 0\nundo\nundo\nundo\n"
                       "expect props 0\nredo\nexpect prop 0 0 16\nwait 30\nexpect corrections 0");
    server_stop(&server);
}

Test(history_saving, an_editor_that_is_started_right_after_it_crashed_has_its_history)
{
    server_process server = serve_floor();
    write_text("long.scn", PLACES_AT("ana", "0") "repeat 9000\naim 60 0 0\naim 0 0 0\nend");
    process crashing = process_start(ARGS(BOT_PROGRAM, "--connect", server.address, "long.scn"));
    while (number_in(ctl("status"), "props") == 0)
        CHECK(!process_has_ended(&crashing), "%s", crashing.err);
    kill(crashing.id, SIGKILL);
    process_wait(&crashing);
    process_free(&crashing);
    bot_check(&server, "player ana\nundo\nexpect props 0");
    server_stop(&server);
}

Test(history_saving, anothers_later_edit_still_stands_in_the_way_and_a_skip_is_saved)
{
    server_process server = serve_floor();
    bot_check(&server, PLACES_AT("ana", "60") "aim 0 0 0\nclick");
    bot_check(&server, "player bo\n" LIFTS_AT("0"));
    server_kill(&server);
    server = serve_floor();
    json_t *report =
        bot_play(&server,
                 "player ana\nwait 30\nundo\nundo\nexpect props 2\nwait 30\nexpect corrections 0\n"
                 "player bo\nwait 90",
                 NULL, NULL);
    const json_t *ana = json_array_get(json_object_get(report, "players"), 0);
    cr_assert_str_eq(json_string_value(json_object_get(ana, "last_notice")),
                     "bo had changed that, so the step was skipped");
    json_decref(report);
    server_kill(&server);
    server = serve_floor();
    bot_check(&server, "player ana\nundo\nexpect props 1\nexpect prop 0 0 20");
    server_stop(&server);
}

Test(history_saving, a_recording_that_undoes_an_earlier_runs_edit_replays)
{
    server_process server = serve_floor();
    const uint64_t placed = hash_in(bot_play(&server, PLACES_AT("ana", "0"), NULL, NULL));
    bot_check(&server, "player ana\nselect all\ndelete");
    server_stop(&server);
    server = server_start("--world", "w.db", "--record", "r.ngr");
    bot_check(&server, "player ana\nundo\nundo\nexpect props 0");
    bot_check(&server, "player ana\nredo\nexpect props 1");
    server_stop(&server);
    ng_replay replay;
    ng_error error;
    cr_assert(ng_replay_load(&replay, "r.ngr", &error), "%s", error.message);
    cr_assert_eq(replay.world->hash, placed);
    ng_replay_free(&replay);
}

static void run_on_world(const char *sql)
{
    ng_database db;
    CHECK(ng_database_open(&db, "w.db", "w.db") && ng_database_run(&db, sql), "%s", db.error.message);
    ng_database_close(&db);
}

/// The initial prop's players 1 and 2 become this test's ana and bo.
static void adopt_version_1(void)
{
    write_floor_map("floor.map", "");
    server_process server = server_start("--map", "floor.map", "--world", "tokens.db");
    bot_check(&server, PLACES_AT("ana", "0") PLACES_AT("bo", "200"));
    server_stop(&server);
    copy_file(WORLDS "/version-1.db", "w.db");
    run_on_world(
        "ATTACH 'tokens.db' AS new; UPDATE main.players SET token = (SELECT token FROM new.players AS "
        "p WHERE p.number = main.players.number)");
}

Test(history_saving, the_log_of_a_version_1_file_becomes_steps_that_lead_back_to_the_map)
{
    adopt_version_1();
    server_process server = server_start("--world", "w.db");
    const uint64_t edited = hash_in(ctl("status"));
    bot_check(&server, "player bo\nexpect props 5\nundo\nexpect props 4\nundo\nexpect props 5");
    bot_check(&server, "player ana\nundo\nundo\nundo\nexpect props 3\nwait 30\nexpect corrections 0");
    cr_assert_eq(number_in_world("SELECT count(*) FROM props WHERE checkpoint = 0 AND creator = 0"), 3);
    bot_check(&server, "player ana\nredo\nredo\nredo\nplayer bo\nredo\nredo");
    cr_assert_eq(hash_in(ctl("status")), edited);
    server_stop(&server);
}

#define COUNT_TO(last) "WITH RECURSIVE n(i) AS (SELECT 0 UNION ALL SELECT i + 1 FROM n WHERE i < " #last ") "
#define LOG_CRATES(time, player, serial)                                                              \
    "INSERT INTO edits (time, player, creator, serial, kind, is_class, qw, x, y, z, qx, qy, qz, gx, " \
    "gy, gz, travel, entity) SELECT " time ", " player ", " player ", " serial                        \
    ", 'crate', 0, 1048576, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0 FROM n;"

Test(history_saving, steps_from_version_1_keep_to_the_limits_and_name_the_last_editors)
{
    copy_file(WORLDS "/version-1.db", "w.db");
    run_on_world("DELETE FROM edits;" COUNT_TO(4999) LOG_CRATES("i", "1", "i + 1") COUNT_TO(70499)
                     LOG_CRATES("9000", "2", "i + 1") "INSERT INTO edits (time, player, creator, serial, "
                                                      "old_kind) VALUES (9001, 2, 1, 5000, 'crate')");
    ng_database db;
    cr_assert(ng_database_open(&db, "w.db", "w.db") && ng_schema_migrate(&db, &ng_world_migrations, 1));
    ng_database_close(&db);
    cr_assert_eq(number_in_world("SELECT next - oldest FROM histories WHERE player = 1"), NG_MAX_UNDO_STEPS);
    cr_assert_eq(number_in_world("SELECT min(serial) FROM undo_steps WHERE player = 1"),
                 5001 - NG_MAX_UNDO_STEPS);
    cr_assert_eq(number_in_world("SELECT count(*) FROM undo_steps WHERE player = 2"), 65 * 1000 + 500 + 1);
    cr_assert_eq(
        number_in_world("SELECT max(n) FROM (SELECT count(*) AS n FROM undo_steps GROUP BY player, step)"),
        NG_MAX_SELECTION);
    cr_assert_eq(
        number_in_world("SELECT last * 10 + previous FROM last_editors WHERE creator = 1 AND serial = 5000"),
        21);
}

Test(history_saving, a_damaged_step_is_dropped_whole_and_the_world_still_opens)
{
    server_process server = serve_floor();
    bot_check(&server,
              PLACES_AT("ana", "0") "aim 60 0 0\nclick\ntool select\nselect all\ngrab move-z\ntype 4\n"
                                    "tool place crate\naim -60 0 0\nclick");
    server_stop(&server);
    run_on_world("UPDATE undo_steps SET old_kind = 'nonesuch' WHERE step = 2 AND serial = 2;"
                 "UPDATE undo_steps SET x = 1e12 WHERE step = 0; DELETE FROM last_editors;"
                 "INSERT INTO histories VALUES (7, 0, 1, 1)");
    server = serve_floor();
    cr_assert_eq(number_in_world("SELECT sum(step) FROM undo_steps"), 1 + 3);
    cr_assert_eq(number_in_world("SELECT count(*) FROM histories"), 1);
    bot_check(&server,
              "player ana\nundo\nexpect props 2\nundo\nexpect props 2\nwait 30\nexpect corrections 0");
    server_stop(&server);
}

/// Adds players from number 11 on, each with a history of the largest size, and a later turn than the last.
static void give_full_histories(int players)
{
    char sql[1024];
    snprintf(sql, sizeof(sql),
             "WITH RECURSIVE n(i) AS (SELECT 11 UNION ALL SELECT i + 1 FROM n WHERE i < %d) "
             "INSERT INTO players SELECT i, 1, randomblob(32), 'p' || i, i FROM n;"
             "INSERT INTO histories SELECT number, 0, 128, 128 FROM players WHERE number > 10;" COUNT_TO(
                 65535) "INSERT INTO undo_steps (player, step, creator, serial, kind, qw) "
                        "SELECT number, i / 512, number, 1 + i %% 512, 'crate', 1048576 FROM players, n "
                        "WHERE number > 10;"
                        "UPDATE counters SET last_turn = 100",
             10 + players);
    run_on_world(sql);
}

Test(history_saving, past_the_limit_for_those_who_are_away_whoever_edited_longest_ago_loses_theirs)
{
    server_process server = serve_floor();
    server_stop(&server);
    give_full_histories(NG_MOST_ABSENT_CHANGES / NG_MAX_UNDO_CHANGES + 1);
    server = serve_floor();
    cr_assert_eq(number_in_world("SELECT min(player) FROM histories"), 12, "at the start");
    cr_assert_eq(number_in_world("SELECT count(*) FROM undo_steps"), (int64_t)NG_MOST_ABSENT_CHANGES);
    bot_check(&server, PLACES_AT("ana", "0"));
    bot_check(&server, "player ana\nundo\nexpect props 0");
    server_stop(&server);
    cr_assert_eq(number_in_world("SELECT min(player) FROM histories WHERE player > 10"), 13, "as ana left");
    cr_assert_eq(number_in_world("SELECT count(*) FROM last_editors WHERE creator = 12"), 0);
    cr_assert_eq(number_in_world("SELECT count(*) FROM undo_steps"),
                 (int64_t)NG_MOST_ABSENT_CHANGES - NG_MAX_UNDO_CHANGES + 1);
}

/// Stands for the store: hands over and commits at random moments.
typedef struct saver {
    ng_random random;
    ng_history_batch unsent, waiting;
    ng_prop_rows rows;
} saver;

static void hand_over(saver *s, bool commits)
{
    ng_history_batch_merge(&s->waiting, &s->unsent);
    ng_history_batch_clear(&s->unsent);
    if (!commits)
        return;
    CHECK(ng_history_rows_write_batch(s->rows, &s->waiting), "%s", s->rows.db->error.message);
    ng_history_batch_clear(&s->waiting);
}

static void save_command(void *context, const ng_step_result *result, ng_time now)
{
    (void)now;
    saver *s = context;
    ng_history_batch_add(&s->unsent, result, s->rows.blobs);
    if (result->history_touches.count > 0 && random_below(&s->random, 3) == 0)
        hand_over(s, random_below(&s->random, 4) == 0);
}

static void assert_same_histories(const ng_world *live, ng_prop_rows rows)
{
    ng_contents contents = {0};
    ng_error error;
    rows.blobs = &contents.blobs;
    cr_assert(ng_history_rows_read(rows, &contents.histories));
    ng_server *server = ng_server_create(&(ng_server_desc){rows.level, .contents = &contents}, &error);
    const ng_world *loaded = ng_server_world(server);
    for (uint32_t player = 1; player <= 3; player++)
        cr_assert_eq(ng_history_digest(loaded, player), ng_history_digest(live, player));
    cr_assert_eq(ng_database_number(rows.db, "SELECT count(*) FROM last_editors", 0),
                 (int64_t)live->last_editors_by_id.count);
    for (size_t i = 0; i < live->last_editors_by_id.count; i++)
        cr_assert_arr_eq(ng_table_find(&loaded->last_editors_by_id, live->last_editors_by_id.keys[i]),
                         ng_table_at(&live->last_editors_by_id, i), sizeof(ng_last_editors));
    ng_server_destroy(server);
    ng_contents_free(&contents);
}

static ng_buffer invent_contest(uint64_t seed)
{
    ng_inventor script = {.random.seed = seed};
    ng_buffer_print(&script.text, ONE_CRATE "prop drawer 40 60 18\n");
    for (int player = 0; player < 3; player++) {
        ng_buffer_print(&script.text, "player p%d\n" SELECT_CRATE, player);
        for (int gesture = 0; gesture < 80; gesture++) {
            ng_invent_gesture(&script);
            if (random_below(&script.random, 10) == 0)
                ng_buffer_print(&script.text, "undo\nundo\nselect all\n");
        }
    }
    return script.text;
}

Test(history_saving, however_the_commits_fall_the_rows_hold_exactly_the_servers_histories)
{
    size_t steps = 0;
    for (uint64_t seed = 0; seed < 8; seed++) {
        const ng_buffer scenario = invent_contest(seed);
        rig r = rig_start((rig_desc){scenario.items, .seed = seed});
        rig_hush(&r);
        ng_database db;
        ng_database_open(&db, NULL, "memory");
        ng_schema_migrate(&db, &ng_world_migrations, 0);
        ng_database_run(&db, COUNT_TO(2) "INSERT INTO players SELECT i + 1, 1, '', '', i FROM n");
        saver s = {{.seed = seed},
                   ng_history_batch_make(1),
                   ng_history_batch_make(1),
                   {&db, r.level, &(ng_blobs){0}}};
        ng_server_set_watcher(r.sim->server, 0, (ng_server_watcher){&s, .stepped = save_command});
        rig_finish(&r);
        hand_over(&s, true);
        steps += rig_server_world(&r)->undo_steps.count;
        const int64_t rows = ng_database_number(&db, "SELECT count(*) FROM undo_steps", 0);
        assert_same_histories(rig_server_world(&r), s.rows);
        cr_assert_eq(ng_database_number(&db, "SELECT count(*) FROM undo_steps", 0), rows,
                     "none was left over");
        rig_free(&r);
        ng_history_batch_free(&s.unsent);
        ng_history_batch_free(&s.waiting);
        ng_blobs_free(s.rows.blobs);
        ng_database_close(&db);
        free(scenario.items);
    }
    cr_assert_gt(steps, 100);
}

static void add_to_batch(void *batch, const ng_step_result *result, ng_time now)
{
    (void)now;
    ng_history_batch_add(batch, result, NULL);
}

Test(history_saving, a_batch_that_waits_keeps_only_the_steps_that_are_still_there)
{
    rig r = rig_start((rig_desc){ONE_CRATE "player ana\n" SELECT_CRATE "grab move-x\ntype 5\n"
                                           "repeat 4500\ngrab move-z\ntype 1\nundo\nend"});
    ng_history_batch batch = ng_history_batch_make(1);
    ng_server_set_watcher(r.sim->server, 0, (ng_server_watcher){&batch, .stepped = add_to_batch});
    rig_finish(&r);
    cr_assert(batch.steps.count == 2 && batch.changes.count < 4500 - 2);
    for (uint32_t number = 0; number < 2; number++) {
        const ng_pending_step *step = ng_table_find(&batch.steps, ng_step_key(1, number));
        cr_assert_arr_eq(&batch.changes.items[step->first],
                         ng_world_undo_step(rig_server_world(&r), 1, number)->changes, sizeof(ng_change));
    }
    rig_free(&r);
    ng_history_batch_free(&batch);
}
