// Commands of netgizmo-ctl that can do only part of their job say so, and fail.
#define _GNU_SOURCE // NOLINT(bugprone-reserved-identifier,cert-dcl37-c,cert-dcl51-cpp): for prlimit
#include "server/restore.h"
#include "server/server.h"
#include "server/store/tables/prop_rows.h"
#include "server/store/tables/schema.h"
#include "tests/support/hosts.h"
#include "tests/support/levels.h"

#include <sys/resource.h>

HOSTING_SUITE(ctl_failure);

static server_process serve_floor(void)
{
    write_floor_map("floor.map", "");
    return server_start("--map", "floor.map", "--world", "w.db");
}

static void change_file(const char *sql)
{
    ng_database db;
    CHECK(ng_database_open(&db, "w.db", "w.db") && ng_database_run(&db, sql), "%s", db.error.message);
    ng_database_close(&db);
}

/// Returns the JSON that the command printed as it failed.
static json_t *assert_partly_done(const char *const *arguments, const char *cause)
{
    process run = process_run(arguments);
    json_t *answer = json_loads(run.out, 0, NULL);
    cr_assert_eq(run.status, 1);
    assert_mentions(run.err, cause);
    cr_assert(json_is_false(json_object_get(answer, "complete")), "%s", run.out);
    assert_mentions(json_string_value(json_object_get(answer, "error")), cause);
    process_free(&run);
    return answer;
}

Test(ctl_failure, a_revert_fails_only_if_the_log_has_lost_that_players_edits_of_that_time)
{
    server_process server = serve_floor();
    bot_check(&server, PLACES_AT("mal", "0") "aim 60 0 0\nclick");
    server_stop(&server);
    // Mal's first crate is ten minutes old, and the next edit pushes it out of the log.
    change_file("UPDATE edits SET time = time - 600 WHERE id = 1; UPDATE edits SET id = 200000 WHERE id = 2");
    server = serve_floor();
    bot_check(&server, PLACES_AT("ana", "200"));
    json_t *answer =
        assert_partly_done(ARGS(CTL_PROGRAM, "--json", "revert", "mal"), "the history has run out");
    cr_assert(json_is_string(json_object_get(answer, "lost_until")));
    assert_mentions(json_string_value(json_object_get(answer, "message")), "only part");
    cr_assert_eq(number_in(answer, "changed"), 1);
    assert_fails(ARGS(CTL_PROGRAM, "revert", "mal"), 1, "the history has run out");
    assert_succeeds(ARGS(CTL_PROGRAM, "revert", "mal", "--minutes", "5"), "reverted what");
    answer = ctl("revert", "ana");
    cr_assert(json_is_true(json_object_get(answer, "complete")));
    cr_assert_eq(number_in(answer, "changed"), 1);
    server_stop(&server);
}

Test(ctl_failure, the_hosts_restores_are_logged_and_losing_them_fails_no_revert)
{
    write_floor_map("floor.map", "");
    server_process server = server_start("--map", "floor.map", "--world", "w.db", "--scatter", "3");
    json_decref(ctl("checkpoint", "start"));
    bot_check(&server, PLACES_AT("mal", "0"));
    json_decref(ctl("restore", "start"));
    server_stop(&server);
    ng_database db;
    ng_database_open(&db, "w.db", "w.db");
    cr_assert_eq(ng_database_number(&db, "SELECT count(*) FROM edits WHERE player = 0", 0), 1);
    ng_database_close(&db);
    change_file("UPDATE edits SET id = 200002 WHERE player != 0");
    server = serve_floor();
    bot_check(&server, PLACES_AT("ana", "200"));
    cr_assert_eq(number_in(ctl("revert", "ana"), "changed"), 1);
    server_stop(&server);
}

Test(ctl_failure, a_version_1_log_that_was_cut_short_or_emptied_is_known_to_be)
{
    const char *const losses[] = {"DELETE FROM edits", "UPDATE edits SET id = id + 100"};
    for (size_t i = 0; i < NG_COUNT(losses); i++) {
        copy_file(WORLDS "/version-1.db", "w.db");
        change_file(losses[i]);
        server_process server = server_start("--world", "w.db");
        assert_fails(ARGS(CTL_PROGRAM, "revert", "ana", "--minutes", "1e7"), 1, "the history has run out");
        server_stop(&server);
    }
}

Test(ctl_failure, edits_that_a_waiting_batch_has_no_room_for_count_as_lost)
{
    ng_level *level = floor_level();
    ng_batch batch = ng_batch_make();
    const ng_change change = {{{1, 1}, .kind = NG_NO_KIND}, {{1, 1}, .pose.rotation = NG_NO_ROTATION}};
    ng_batch_add_edit(&batch, &(ng_edit){77, 1, change}, NULL);
    for (int i = 0; i < NG_MOST_LOGGED_EDITS + NG_MOST_LOGGED_EDITS / 4; i++)
        ng_batch_add_edit(&batch, &(ng_edit){88, 2, change}, NULL);
    batch.edits.count = 0;
    ng_database db;
    ng_database_open(&db, NULL, "memory");
    cr_assert(ng_schema_migrate(&db, &ng_world_migrations, 0) &&
              ng_prop_rows_write_batch((ng_prop_rows){&db, level, NULL}, &batch));
    cr_assert(ng_prop_rows_last_lost_edit(&db, 1) == 77 && ng_prop_rows_last_lost_edit(&db, 2) == 88 &&
              ng_prop_rows_last_lost_edit(&db, 3) == 0);
    ng_database_close(&db);
    ng_batch_free(&batch);
    ng_level_destroy(level);
}

Test(ctl_failure, a_world_that_was_rescued_from_memory_has_no_log_to_revert_by)
{
    server_process server = serve_floor();
    bot_check(&server, PLACES_AT("mal", "0"));
    write_text("w.db", "overwritten");
    process_stop(&server.process);
    process_free(&server.process);
    server = server_start("--world", "w.db.rescue");
    assert_fails(ARGS(CTL_PROGRAM, "revert", "mal"), 1, "the history has run out");
    server_stop(&server);
}

Test(ctl_failure, a_revert_in_a_full_world_makes_what_room_it_can_and_counts_the_rest)
{
    ng_level *level = floor_level();
    ng_error error;
    ng_server *server = ng_server_create(&(ng_server_desc){.level = level}, &error);
    ng_server_scatter(server, 1);
    const ng_server_parts parts = ng_server_parts_of(server);
    ng_world *world = (ng_world *)ng_server_world(server);
    // Held props stay out of the collision tree, so the world fills quickly.
    for (uint32_t serial = 1; serial < NG_MAX_PROPS; serial++)
        ng_world_put_prop(world, (ng_prop){{2, serial}, .holder = 2});
    const ng_prop placed = *ng_world_prop_at(world, 0);
    ng_edit items[] = {{.change = {placed, {.kind = NG_NO_KIND}}},
                       {.change = {placed, {.kind = NG_NO_KIND}}},
                       {.change = {{placed.id, .kind = NG_NO_KIND}, placed}}};
    for (uint32_t i = 0; i < 2; i++)
        items[i].change.before.id = items[i].change.after.id = (ng_id){1, i + 1};
    const ng_reverted reverted = ng_revert(parts.replicator, parts.saving,
                                           &(ng_edits){items, .count = NG_COUNT(items)}, &(ng_blobs){0});
    cr_assert(reverted.props == 2 && reverted.without_room == 1 && reverted.left == 0);
    ng_server_destroy(server);
    ng_level_destroy(level);
}

Test(ctl_failure, a_change_that_cannot_be_saved_fails)
{
    server_process server = serve_floor();
    struct rlimit limit = {1024, RLIM_INFINITY};
    cr_assert_eq(prlimit(server.process.id, RLIMIT_FSIZE, &limit, NULL), 0);
    json_decref(assert_partly_done(ARGS(CTL_PROGRAM, "--json", "ban", "192.0.2.7"), "not saved yet"));
    assert_fails(ARGS(CTL_PROGRAM, "unban", "192.0.2.7"), 1, "not saved yet: the server's disk is full");
    server_kill(&server);
}
