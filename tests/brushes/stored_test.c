// Edited brushes in a real server's world file: saved, undone after a restart, restored and reverted.
#include "server/server.h"
#include "server/store/world_file.h"
#include "shared/sim/world/world_brushes.h"
#include "tests/support/hosts.h"
#include "tests/support/maps.h"
#include "tools/lagsim/audit.h"
#include "tools/lagsim/brush_audit.h"

HOSTING_SUITE(brush_saving);

#define AS(name) "player " name "\ntool brush\ngoto -150 -200 160\n"
#define DRAWS "aim 0 0 0\ndraw 64 64 0 32\n"
#define CLICKS "aim 10 0 10\nclick\n"
#define HALVES "cut 32 0 0 32 0 32 32 64 32\n"

static server_process serve(void)
{
    write_text("floor.map", WORLD("{\n" SLAB("stone 0 0 0 1 1\n") "}\n"));
    return server_start("--map", "floor.map", "--world", "w.db");
}

/// Stops the server, and asserts what its file has above the floor.
static void expect_stored(server_process *server, size_t brushes, size_t entities, double top)
{
    server_stop(server);
    ng_world_file file;
    ng_error error;
    cr_assert(ng_world_file_open(&file, &(ng_world_file_desc){.path = "w.db"}, &error), "%s", error.message);
    ng_server *loaded = ng_server_create(&(ng_server_desc){file.level, .contents = &file.contents}, &error);
    const ng_world *world = ng_server_world(loaded);
    ng_bounds bounds = {0};
    for (size_t i = 0; i < world->props.count; i++) {
        const ng_prop *prop = ng_world_prop_at(world, i);
        brushes -= ng_prop_is_brush(prop);
        entities -= ng_prop_is_brush_entity(prop);
        bounds = ng_bounds_union(bounds, ng_world_prop_bounds(world, prop));
        cr_assert(!ng_id_is_set(prop->parent) || ng_world_entity_of(world, prop) != NULL);
    }
    cr_assert(brushes == 0 && entities == 0 && bounds.high.z == top, "%zd %zd %g", brushes, entities,
              bounds.high.z);
    cr_assert(ng_audit_brush_index(world, &error), "%s", error.message);
    ng_server_destroy(loaded);
    ng_world_file_close(&file);
}

/// Frees the answer.
static void expect_changed(json_t *answer, int64_t props, int64_t brushes)
{
    cr_assert_eq(number_in(json_incref(answer), "changed"), props);
    cr_assert_eq(number_in(answer, "brushes"), brushes);
}

Test(brush_saving, edits_and_their_undo_survive_kill_9_and_a_checkpoint_brings_them_back)
{
    server_process server = serve();
    write_text("clip.txt", ENTITY("misc_sign", "\"origin\" \"0 0 99\"\n"));
    const uint64_t start = hash_in(ctl("status"));
    bot_check(&server,
              AS("ana") DRAWS "grab rotate-z\ntype 17\n" HALVES "make func_door\naim 32 -99 0\nclick\n"
                              "texture moss\npaste clip.txt\n");
    const uint64_t built = hash_in(ctl("status"));
    json_decref(ctl("checkpoint", "built"));
    server_kill(&server);
    server = serve();
    cr_assert_eq(hash_in(ctl("status")), built);
    bot_check(&server, "player ana\nrepeat 6\nundo\nend\n");
    cr_assert(hash_in(ctl("status")) == start && start != built);
    expect_changed(ctl("restore", "built"), 2, 3);
    cr_assert_eq(hash_in(ctl("status")), built);
    json_decref(ctl("restore", "before-last-change"));
    cr_assert_eq(hash_in(ctl("status")), start);
    expect_stored(&server, 0, 0, 0);
}

Test(brush_saving, a_restore_ends_the_hold_on_an_entity_that_gets_a_brush_back)
{
    server_process server = serve();
    bot_check(&server, AS("ana") DRAWS HALVES "make func_door\n");
    json_decref(ctl("checkpoint", "whole"));
    bot_check(&server, AS("ana") CLICKS "delete\n");
    write_text("holder.scn", AS("bo") "select class func_door\ngrab move-z\nwait 6000\n");
    process holder = process_start(ARGS(BOT_PROGRAM, "--connect", server.address, "holder.scn"));
    ng_client *client = client_join(&server, (ng_client_desc){0});
    const ng_player *bo = NULL;
    FRAMES_UNTIL(client, (bo = ng_world_player_named(ng_client_scene(client)->world, "bo")) != NULL &&
                             ng_is_holding(bo));
    expect_changed(ctl("restore", "whole"), 0, 1);
    FRAMES_UNTIL(client, ng_client_scene(client)->world->props.count == 3);
    ng_error error;
    cr_assert(ng_audit_holds(ng_client_scene(client)->world, &error), "%s", error.message);
    ng_client_destroy(client);
    process_stop(&holder);
    process_free(&holder);
    expect_stored(&server, 2, 1, 32);
}

Test(brush_saving, a_revert_keeps_the_entity_of_a_brush_that_someone_else_has_changed)
{
    server_process server = serve();
    bot_check(&server, AS("mal") DRAWS HALVES "make func_door\n");
    bot_check(&server, AS("ana") CLICKS "grab move-z\ntype 8\n");
    cr_assert_eq(number_in(ctl("revert", "mal"), "left"), 2);
    expect_stored(&server, 1, 1, 40);
}

Test(brush_saving, a_revert_takes_an_entity_with_its_last_brush_and_frees_a_brush_whose_entity_has_gone)
{
    server_process server = serve();
    bot_check(&server, AS("ana") DRAWS "make func_door\n");
    bot_check(&server, AS("mal") CLICKS "duplicate\ngrab move-z\ntype 64\n");
    bot_check(&server, AS("bo") CLICKS "delete\n");
    expect_changed(ctl("revert", "mal"), 1, 1);
    expect_changed(ctl("revert", "bo"), 0, 1);
    expect_stored(&server, 1, 0, 32);
}

Test(brush_saving, a_revert_does_not_put_old_faces_at_a_new_position)
{
    server_process server = serve();
    bot_check(&server, AS("ana") DRAWS);
    bot_check(&server, AS("mal") CLICKS "aim 20 20 32\ngrab face\ntype 32\n");
    bot_check(&server, AS("ana") CLICKS "grab move-x\ntype 8\n");
    cr_assert_eq(number_in(ctl("revert", "mal"), "changed"), 0);
    expect_stored(&server, 1, 0, 64);
}
