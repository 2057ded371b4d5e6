// The soak's checks can fail, and on the real thing they do not.
#include "shared/brush/primitives.h"
#include "shared/os/file.h"
#include "shared/sim/world/world_brushes.h"
#include "tests/support/box_models.h"
#include "tests/support/editing.h"
#include "tests/support/maps.h"
#include "tests/support/prefabs.h"
#include "tests/support/process.h"
#include "tests/support/rig.h"
#include "tools/lagsim/brush_audit.h"
#include "tools/lagsim/invent/invent.h"
#include "tools/lagsim/lodging.h"

#include <sys/stat.h>

TestSuite(soak, .timeout = TIME_LIMIT, .init = enter_scratch_folder, .fini = leave_scratch_folder);

#define SLOW_DRAG                                                        \
    "check invariants\ncheck sync\n" ONE_CRATE "player a\n" SELECT_CRATE \
    "grab move-x\ndrag 60 0 0 120\nrelease\nplayer b"

Test(soak, a_short_one_finds_nothing_and_leaves_nothing)
{
    process run = process_start(ARGS(LAGSIM_PROGRAM, "--soak", "0.3", "--json"));
    json_t *summary = process_json(&run);
    cr_assert(json_is_true(json_object_get(summary, "passed")) &&
              json_real_value(json_object_get(summary, "player_hours")) >= 0.3);
    const char *const counts[] = {"placements", "grabs", "key_edits", "brush_edits", "corrections"};
    for (size_t i = 0; i < NG_COUNT(counts); i++)
        cr_assert_gt(json_integer_value(json_object_get(summary, counts[i])), 50, "few %s", counts[i]);
    cr_assert_not(ng_file_exists("soak-1.scn") || ng_file_exists("soak-1.map") ||
                  ng_file_exists("soak-1-0.txt"));
    json_decref(summary);
}

Test(soak, prefabs_and_models_are_played_too)
{
    cr_assert_eq(mkdir("props", 0700), 0);
    write_text("props/gate.map", GATE);
    write_box_model("props/slab", &(ng_bounds){{{-8, -8, 0}}, {{8, 8, 4}}}, 1, 0);
    write_text("a.map", WORLD("{\n" SLAB("stone 0 0 0 1 1\n") "}\n")
                            ENTITY("info_player_start", KEY("origin", "0 0 42")));
    json_t *summary =
        run_json(ARGS(LAGSIM_PROGRAM, "--soak", "0.05", "--map", "a.map", "--props", "props", "--json"));
    cr_assert_gt(json_integer_value(json_object_get(summary, "placements")), 10);
    json_decref(summary);
    ng_invention invention =
        ng_invent(1, "a.map", false, (ng_kind_names){(const char *[]){"gate"}, 1}, (ng_posable){0});
    assert_mentions(invention.scenario.items, "tool place \"gate\"");
    ng_invention_free(&invention);
}

Test(soak, its_scenario_and_map_repeat_the_round_by_themselves)
{
    ng_invention invention = ng_invent(16, "soak-16.map", true, (ng_kind_names){0}, (ng_posable){0});
    write_text("s.scn", invention.scenario.items);
    write_text("soak-16.map", invention.map.items);
    NG_EACH (const ng_invented_file, file, invention.pastes)
        write_text(file->name.text, file->text.items);
    process soak = process_start(ARGS(LAGSIM_PROGRAM, "--soak", "1e-6", "--seed", "16", "--json"));
    process single = process_start(ARGS(LAGSIM_PROGRAM, "s.scn", "--json"));
    json_t *summary = process_json(&soak);
    json_t *report = process_json(&single);
    json_int_t commands = 0;
    for (size_t i = 0; i < json_array_size(json_object_get(report, "players")); i++)
        commands += json_integer_value(
            json_object_get(json_array_get(json_object_get(report, "players"), i), "commands"));
    cr_assert(commands > 1000 && commands == json_integer_value(json_object_get(summary, "commands")));
    json_decref(summary);
    json_decref(report);
    ng_invention_free(&invention);
}

Test(soak, a_given_map_stays_though_it_is_named_as_a_made_up_one)
{
    ng_invention invention = ng_invent(16, "soak-16.map", true, (ng_kind_names){0}, (ng_posable){0});
    write_text("soak-16.map", invention.map.items);
    assert_succeeds(ARGS(LAGSIM_PROGRAM, "--soak", "1e-6", "--seed", "16", "--map", "soak-16.map"),
                    "No violation");
    cr_assert(ng_file_exists("soak-16.map"));
    ng_invention_free(&invention);
}

typedef void sabotage(rig *r);

static void assert_caught(sabotage *damage, const char *violation)
{
    rig r = rig_start((rig_desc){SLOW_DRAG, {200}});
    while (rig_seconds(&r) < 1)
        rig_step(&r);
    damage(&r);
    ng_simulation_run(r.sim);
    ng_error error = {""};
    cr_assert_not(ng_simulation_verdict(r.sim, &error));
    assert_mentions(error.message, violation);
    rig_free(&r);
}

static void share_the_hold(rig *r)
{
    ng_world *world = (ng_world *)rig_server_world(r);
    ng_player second = *ng_world_player(world, 2);
    second.hold.handle = NG_HANDLE_SLIDE;
    second.control = FIRST_PROP;
    ng_world_put_player(world, &second);
}

static void rewind_the_count(rig *r)
{
    ng_world *world = (ng_world *)rig_server_world(r);
    ng_player player = *ng_world_player(world, 1);
    player.status.last_command--;
    ng_world_put_player(world, &player);
}

static void nudge_the_servers_eye(rig *r)
{
    ng_world *world = (ng_world *)rig_server_world(r);
    ng_player player = *ng_world_player(world, 1);
    player.status.eye.z++;
    ng_world_put_player(world, &player);
}

static void change_a_prop_behind_the_journal(rig *r)
{
    ng_world *world = (ng_world *)rig_world(r, 0);
    world->recording = false;
    ng_world_put_prop(world, (ng_prop){SECOND_PROP, .pose.rotation = NG_NO_ROTATION});
    world->recording = true;
}

static void add_a_prop_with_no_event(rig *r)
{
    ng_world_put_prop((ng_world *)rig_server_world(r),
                      (ng_prop){SECOND_PROP, .pose.rotation = NG_NO_ROTATION});
}

Test(soak, each_check_catches_its_fault)
{
    assert_caught(share_the_hold, "on the server, b holds prop 0:1, whose holder is player 1");
    assert_caught(rewind_the_count, "a command of a (motion) ran twice or out of turn");
    assert_caught(nudge_the_servers_eye, "a was corrected in 'eye.z', though nobody else had done anything");
    assert_caught(change_a_prop_behind_the_journal, "a rollback and a replay changed 'props' for a");
    assert_caught(add_a_prop_with_no_event, "has confirmed is not the server's");
}

Test(soak, a_lodged_placement_is_measured_and_caught)
{
    rig r = rig_start((rig_desc){"prop crate 0 0 16\nprop crate 32 0 16\nprop crate 100 0 13\nprop crate 30 "
                                 "99 16\nprop crate 0 99 16\nplayer a"});
    const ng_world *world = rig_server_world(&r);
    const double depths[] = {0, 0, 3, 2, 2};
    for (uint32_t i = 0; i < NG_COUNT(depths); i++)
        cr_assert_float_eq(ng_lodging_depth(world, ng_world_prop(world, (ng_id){0, i + 1})), depths[i], 1e-9);
    ng_audit audit = ng_audit_make(NG_CHECK_INVARIANTS);
    const ng_command press = {.action.type = NG_ACTION_PRESS};
    ng_event edit = {NG_EVENT_EDIT, 1, .props = {ng_world_prop(world, (ng_id){0, 3}), 1}};
    ng_audit_make_command(&audit, 1, &press);
    ng_audit_run_command(&audit, &(ng_step_result){world, 1, &press, {&edit, 1}}, 0);
    cr_assert_str_eq(audit.violation.message, "prop 0:3 (crate) was placed 3.000 units deep in something");
    ng_audit_free(&audit);
    rig_free(&r);
}

Test(soak, a_key_that_was_not_set_or_that_an_undo_took_from_another_is_caught)
{
    editing e = editing_start(ENTITY("light", KEY("origin", "0 0 0")), NULL);
    ng_change change = {.after = *ng_world_prop(e.world, FIRST_PROP)};
    editing_select(&e, (ng_ids){&FIRST_PROP, 1});
    editing_set(&e, "light", "1");
    change.before = *ng_world_prop(e.world, FIRST_PROP);
    ng_key_audit audit = ng_key_audit_make();
    ng_error error;
    ng_command command = {.action = {NG_ACTION_SET, .arguments = {{5, 1}, "light2"}}};
    ng_step_result result = {e.world, EDITING_PLAYER, &command, .blobs.outer = &e.world->blobs};
    cr_assert_not(ng_key_audit_step(&audit, &result, &error));
    cr_assert_str_eq(error.message, "the key 'light' of prop 0:1 is not as it was typed");
    command.action = (ng_action){NG_ACTION_UNDO};
    NG_PUSH(result.changes, change);
    cr_assert_not(ng_key_audit_step(&audit, &result, &error));
    cr_assert_str_eq(error.message, "'undo' overwrote another player's 'light' of prop 0:1");
    free(result.changes.items);
    ng_key_audit_free(&audit);
    free(editing_finish(&e));
}

Test(soak, a_brush_that_is_dented_open_orphaned_or_unmasked_is_caught)
{
    ng_brush_faces faces = {0};
    ng_error error;
    ng_primitive_faces((ng_texturing){0},
                       &(ng_primitive){.corners[1] = {{8, 8, 8}}, .texture = ng_text_of("a")}, &faces);
    ng_hull *hull = ng_faces_hull(&faces);
    cr_assert(ng_audit_solid(&faces, &(ng_body){hull}, &error), "%s", error.message);
    cr_assert_not(ng_audit_solid(&faces, &(ng_body){hull, .origin.z = 1}, &error));
    assert_mentions(error.message, "a corner ");
    ((ng_face *)hull->faces)[0].corner_count--;
    cr_assert_not(ng_audit_solid(&faces, &(ng_body){hull}, &error));
    assert_mentions(error.message, "an edge is not shared by just two faces");
    free(hull);
    free(faces.items);

    editing e = editing_start(ENTITY("func_door", "{\n" SLAB("a 0 0 0 1 1\n") "}\n"), NULL);
    ng_change change = {*ng_world_prop(e.world, (ng_id){NG_MAP_CREATOR, 1})};
    change.after = ng_deleted_prop(e.level, change.before.id);
    ng_world_put_prop(e.world, change.after);
    const ng_step_result result = {e.world, 1, &(ng_command){.action.type = NG_ACTION_DELETE},
                                   .changes = {&change, 1}};
    cr_assert_not(ng_audit_brush_step(&result, &error));
    assert_mentions(error.message, "it has gone, and its brushes have not");
    editing_delete(&e, (ng_id){NG_BRUSH_CREATOR, 1});
    cr_assert(ng_audit_brush_index(e.world, &error), "%s", error.message);
    e.world->is_masked[1] = false;
    cr_assert_not(ng_audit_brush_index(e.world, &error));
    ng_world_destroy(e.world);
    ng_level_destroy(e.level);
}

Test(soak, the_sync_test_passes_with_every_widget_and_the_placer)
{
    ng_error error;
    char *text = ng_file_read_text(SCENARIOS "/everything.scn", &error);
    ng_buffer scenario = {0};
    ng_buffer_print(&scenario, "check sync\ncheck invariants\n%s", text);
    rig r = rig_start((rig_desc){
        scenario.items, {200, 20, 5, 0}, .level = ng_level_load((ng_level_files){0}, NULL, &error)});
    uint32_t held = 0;
    while (rig_step(&r))
        for (size_t i = 0; i < 2; i++)
            held |= 1U << ng_client_self(rig_actor(&r, i)->client)->hold.handle;
    rig_finish(&r);
    cr_assert_eq(held, (1U << NG_HANDLE_COUNT) - 1, "held: %x", held);
    cr_assert(r.sim->audit.sync_tests > 500 && r.sim->audit.placements == 7);
    cr_assert_gt(rig_stats(&r, 0).mispredictions + rig_stats(&r, 1).mispredictions, 0);
    rig_free(&r);
    free(scenario.items);
    free(text);
}
