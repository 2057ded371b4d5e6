// Brushes edited through the scripted mouse on a bad link. Every scenario also asserts that nobody was
// corrected or delayed, and that all the worlds agree.
#include "shared/sim/events/brush_drag.h"
#include "shared/sim/links/name_index.h"
#include "shared/sim/world/collision.h"
#include "tests/support/levels.h"
#include "tests/support/rig.h"

/// A block of 64 by 64 by 32 on the floor, selected.
#define BLOCK "player Ann\ntool brush\ngoto -150 -200 160\naim 0 0 0\ndraw 64 64 0 32\n"

static ng_id_array brushes_above_floor(const ng_world *world)
{
    ng_id_array found = {0};
    ng_world_brushes_in(world, (ng_bounds){{{-999, -999, 1}}, {{999, 999, 999}}}, &found);
    NG_SORT(found, ng_id_compare);
    return found;
}

/// Of all that stands on the floor. Frees the rig.
static void expect_brushes(rig r, size_t count, ng_bounds bounds, double volume)
{
    const ng_world *world = rig_server_world(&r);
    ng_id_array found = brushes_above_floor(world);
    ng_bounds all = ng_bounds_empty();
    double sum = 0;
    NG_EACH (const ng_id, id, found) {
        const ng_brush_shape shape = ng_world_brush_shape(world, ng_world_prop(world, *id));
        all = ng_bounds_union(all, ng_brush_shape_bounds(world->level, &shape));
        sum += ng_hull_volume(ng_brush_body(world->level, &shape, 0).hull);
    }
    cr_assert_eq(found.count, count, "%zu: %s", found.count, rig_told(&r, 0));
    cr_assert(ng_distance(all.low, bounds.low) + ng_distance(all.high, bounds.high) < 1e-6,
              "%g %g %g to %g %g %g", all.low.x, all.low.y, all.low.z, all.high.x, all.high.y, all.high.z);
    cr_assert_float_eq(sum, volume, 1e-3, "%f", sum);
    free(found.items);
    rig_free(&r);
}

#define BOX(x, y, z, X, Y, Z) ((ng_bounds){{{x, y, z}}, {{X, Y, Z}}})

Test(brushes, a_face_follows_the_cursor_and_the_ghost_lands_on_it)
{
    expect_brushes(
        rig_play(BLOCK
                 "aim 20 20 32\ngrab face\ndrag 0 0 48 10\nrelease\n"
                 "tool place crate\nreach 600\naim 32 32 80\nclick\nexpect prop 32 32 96\nexpect props 1\n"),
        1, BOX(0, 0, 0, 64, 64, 80), 64 * 64 * 80);
}

Test(brushes, a_face_stops_at_the_last_valid_shape_in_one_tick_or_many)
{
    rig r = rig_play(BLOCK "aim 20 20 32\ngrab face\ndrag 0 0 -90 1\nrelease\n"
                           "snap 16 15\naim 20 0 0.5\ngrab face\ndrag 0 200 0 9\nrelease\n"
                           "snap 0 0\naim 20 56 1\ngrab face\ndrag 0 0 3 2\nrelease\n");
    expect_brushes(r, 1, BOX(0, 48, 0, 64, 64, 4), 64 * 16 * 4);
}

Test(brushes, the_same_drag_is_judged_afresh_once_the_brush_is_thinner)
{
#define PRESS_DOWN "aim 20 20 32\ngrab face\ntype -24\n"
    expect_brushes(rig_play(BLOCK PRESS_DOWN "undo\ntrim 0 0 16 64 0 16 0 64 16\n" PRESS_DOWN), 1,
                   BOX(0, 0, 16, 64, 64, 17), 64 * 64);
}

Test(brushes, a_face_drag_takes_the_bytes_of_a_props)
{
#define LONG_DRAG "\ndrag 0 0 60 300\nrelease\n"
    static const char *const scenarios[] = {
        ONE_CRATE "player Ann\n" SELECT_CRATE "grab move-z" LONG_DRAG,
        "player Ann\ntool brush\ngoto -90 -160 120\naim 0 0 0\nclick\ngrab face" LONG_DRAG};
    double up[2];
    double down[2];
    for (int i = 0; i < 2; i++) {
        rig r = rig_play(scenarios[i]);
        up[i] = (double)(rig_stats(&r, 0).bytes_up - rig_actor(&r, 0)->at_start.bytes_up);
        down[i] = (double)(rig_stats(&r, 0).bytes_down - rig_actor(&r, 0)->at_start.bytes_down);
        rig_free(&r);
    }
    cr_assert(up[1] <= 1.05 * up[0] && down[1] <= 1.05 * down[0], "%g and %g bytes, against %g and %g", up[1],
              down[1], up[0], down[0]);
}

Test(brushes, faces_of_the_selection_in_one_plane_move_together)
{
    expect_brushes(rig_play(BLOCK "cut 32 0 0 32 0 32 32 64 32\nexpect selected 2\n"
                                  "aim 10 20 32\ngrab face\ndrag 0 0 16 5\nrelease\n"),
                   2, BOX(0, 0, 0, 64, 64, 48), 64 * 64 * 48);
}

Test(brushes, extruding_adds_a_brush_outwards_and_splits_inwards)
{
    expect_brushes(rig_play(BLOCK "aim 10 20 32\ngrab extrude\ndrag 0 0 32 5\nrelease\nexpect selected 1\n"
                                  "aim 10 20 64\ngrab extrude\ndrag 0 0 -8 5\nrelease\n"),
                   3, BOX(0, 0, 0, 64, 64, 64), 64 * 64 * 64);
}

Test(brushes, a_corner_and_an_edge_are_dragged)
{
    expect_brushes(rig_play(BLOCK "aim 32 0 32\ngrab corner\ndrag 0 0 32 5\nrelease\n"), 1,
                   BOX(0, 0, 0, 64, 64, 64), 64 * 64 * 48);
    expect_brushes(rig_play(BLOCK "aim 0 0 32\ngrab corner\ndrag 0 0 30 5\nrelease\n"), 1,
                   BOX(0, 0, 0, 64, 64, 62), 64 * 64 * 42);
}

Test(brushes, the_handles_move_turn_and_scale_and_undo_takes_each_back)
{
#define EDITS \
    BLOCK "grab move-x\ndrag 32 0 0 5\nrelease\ngrab scale-x\ntype 2\ngrab rotate-z\ntype 90\nmirror 1\n"
    expect_brushes(rig_play(EDITS), 1, BOX(32, -32, 0, 96, 96, 32), 128 * 64 * 32);
    expect_brushes(rig_play(EDITS "grab rotate-z\ntype 30\ngrab rotate-z\ntype -30\nduplicate\ndelete\n"), 1,
                   BOX(32, -32, 0, 96, 96, 32), 128 * 64 * 32);
    expect_brushes(rig_play(EDITS "repeat 4\nundo\nend\nundo\nredo\n"), 1, BOX(0, 0, 0, 64, 64, 32),
                   64 * 64 * 32);
}

Test(brushes, a_room_is_hollowed_and_a_doorway_carved)
{
    expect_brushes(rig_play("player Ann\ntool brush\ngoto -150 -400 160\naim 0 0 0\ndraw 256 256 0 "
                            "128\nhollow 16\nexpect selected 6\n"
                            "aim 96 0 16\ndraw 160 0 96 -16\nsubtract\nexpect selected 0\n"),
                   9, BOX(0, 0, 0, 256, 256, 128), 256 * 256 * 128 - 224 * 224 * 96 - 64 * 16 * 80);
}

Test(brushes, an_entity_takes_its_brushes_along_and_goes_with_the_last)
{
    rig r = rig_play(
        BLOCK "cut 32 0 0 32 0 32 32 64 32\nmake func_door\nexpect selected 1\nexpect props 0\n"
              "duplicate\ngrab move-z\ndrag 0 0 32 5\nrelease\ndeselect\n"
              "aim 10 0 10\nclick\nadd on\naim 50 0 10\nclick\nadd off\ndelete\n"
              "select class func_door\nexpect selected 1\nundo\nselect class func_door\nexpect selected 2\n"
              "make worldspawn\nexpect selected 4\nselect class func_door\nexpect selected 0\n");
    expect_brushes(r, 4, BOX(0, 0, 0, 64, 64, 64), 64 * 64 * 64);
}

Test(brushes, a_trigger_stops_no_prop_until_it_is_the_world_again)
{
    rig_check(
        BLOCK
        "make trigger_once\ntool place crate\nreach 600\naim 32 32 0\nclick\nexpect prop 32 32 16\nundo\n"
        "select class trigger_once\nset classname func_wall\naim 32 32 32\nclick\nexpect prop 32 32 48\n");
}

Test(brushes, a_box_takes_the_brushes_in_it_and_not_the_floor_behind_them)
{
    rig_check(BLOCK
              "cut 32 0 0 32 0 32 32 64 32\ndeselect\naim -60 30 80\nbox 70 -40 0 4\nexpect selected 2\n");
}

Test(brushes, the_maps_own_brush_is_masked_by_an_edit_and_comes_back_with_its_undo)
{
    rig r = rig_play("player Ann\ntool brush\ngoto -150 -200 160\naim 0 0 0\nclick\naim 40 -70 0\ngrab "
                     "face\ndrag 0 0 -4 3\nrelease\n"
                     "tool place crate\nreach 600\naim 0 0 -4\nclick\nexpect prop 0 0 12\nundo\nundo\n");
    cr_assert(rig_server_world(&r)->props.count == 0 && rig_server_world(&r)->hash == 0);
    rig_free(&r);
}

Test(brushes, a_textures_widgets_shift_and_scale_only_their_face)
{
    rig r = rig_play(BLOCK "texture brick\naim 20 20 32\ngrab texture move-x\ntype 8\n"
                           "aim 20 20 32\ngrab texture scale-y\ntype 2\n");
    ng_brush_faces faces = {0};
    const ng_world *world = rig_server_world(&r);
    cr_assert(ng_brush_read(world->level, &world->blobs, ng_world_prop(world, FIRST_PLACED), &faces));
    NG_EACH (const ng_brush_face, face, faces) {
        const bool is_top = ng_plane_through(face->points).normal.z == 1;
        cr_assert(ng_text_is(face->style.texture, "brick"));
        cr_assert_float_eq(face->style.alignment.offsets[0], is_top ? -8 : 0, 1e-6);
        cr_assert_float_eq(face->style.alignment.scales[1], is_top ? 2 : 1, 1e-6);
    }
    free(faces.items);
    rig_free(&r);
}

Test(brushes, a_brush_has_one_holder)
{
    rig r = rig_start((rig_desc){
        BLOCK "aim 20 20 32\ngrab face\ndrag 0 0 16 90\nrelease\n"
              "player Bob\ntool brush\ngoto -150 -200 160\nwait 40\naim 20 0 10\nclick\ntexture brick\n"});
    rig_hush(&r);
    rig_finish(&r);
    cr_assert_str_eq(rig_told(&r, 1), "Ann is holding that");
    expect_brushes(r, 1, BOX(0, 0, 0, 64, 64, 48), 64 * 64 * 48);
}

Test(brushes, a_brush_has_none_of_the_names_of_the_entity_with_its_number)
{
    ng_map_builder map = floor_map();
    ng_map_builder_add_box(&map, ng_dv(0, 0, 0), ng_dv(64, 64, 64), "stone");
    ng_buffer_add(&map,
                  ng_text_of("}\n{\n\"classname\" \"light\"\n\"origin\" \"0 0 99\"\n\"targetname\" \"a\"\n"));
    ng_level *level = finish_level(&map);
    ng_world *world = ng_world_create(level);
    ng_name_index index =
        ng_name_index_as_written(world, ng_world_prop(world, (ng_id){NG_BRUSH_CREATOR, 2}), 1);
    cr_assert_eq(index.mentions.count, 0);
    ng_name_index_free(&index);
    ng_world_destroy(world);
    ng_level_destroy(level);
}

Test(brushes, a_face_goes_just_as_far_as_it_is_dragged_from_wherever_it_is_seen)
{
    const char *const eyes[] = {"20 20 200",    "21 20 900",     "20 50 200",     "-3000 -2500 1700",
                                "-400 -300 33", "-40 -30 60000", "-700 -500 400", "70 90 60"};
    ng_buffer scenario = {0};
    ng_buffer_print(&scenario, BLOCK);
    for (size_t i = 0; i < NG_COUNT(eyes); i++)
        ng_buffer_print(&scenario,
                        "goto %s\naim 20 20 32\ngrab face\ndrag 9 0 37 3\nrelease\n"
                        "goto -150 -200 160\naim 20 20 69\ngrab face\ntype -37\n",
                        eyes[i]);
    expect_brushes(rig_play(scenario.items), 1, BOX(0, 0, 0, 64, 64, 32), 64 * 64 * 32);
    free(scenario.items);
}

Test(brushes, a_box_is_drawn_from_an_edge_or_a_corner_on_the_surface_that_both_points_share)
{
    expect_brushes(rig_play(BLOCK "aim 0 0 32\ndraw 16 64 32 32\naim 64 0 32\ndraw 80 16 32 8\n"), 3,
                   BOX(0, 0, 0, 80, 64, 64), 64 * 64 * 32 + 16 * 64 * 32 + 16 * 16 * 8);
    expect_brushes(rig_play(BLOCK "aim 0 0 0\ndraw 64 0 32 16\naim 0 0 0\ndraw -8 64 0 8\n"), 3,
                   BOX(-8, -16, 0, 64, 64, 32), 64 * 80 * 32 + 8 * 64 * 8);
    expect_brushes(rig_play(BLOCK "grab move-z\ntype 300\naim 0 0 300\ndraw 64 64 300 16\n"), 2,
                   BOX(0, 0, 284, 64, 64, 332), 64 * 64 * 48);
}

Test(brushes, clicks_and_select_all_mean_what_they_do_for_props)
{
    rig_check("prop crate 200 0 16\n" BLOCK
              "aim 32 32 16\nclick\nexpect selected 1\naim 5 0 5\nclick\nexpect selected 1\n"
              "make func_door\nset speed 9\nexpect selected 1\nexpect props 1\nselect all\nexpect selected "
              "1\ndelete\n"
              "expect props 0\ntool select\naim 5 0 5\nclick\nexpect selected 1\n");
}

static rig play_file(const char *path, ng_link_faults link)
{
    ng_error error;
    rig r = {.scenario = ng_scenario_load(path, &error)};
    cr_assert_not_null(r.scenario, "%s", error.message);
    r.level = ng_scenario_load_level(r.scenario, &(ng_level_files){0}, &error);
    r.sim = ng_simulation_create(
        &(ng_simulation_desc){r.scenario, r.level, link, .log = stderr, .checks = NG_CHECK_INVARIANTS},
        &error);
    rig_finish(&r);
    for (size_t i = 0; i < r.sim->runner->actors.count; i++)
        cr_assert(rig_stats(&r, i).mispredictions == 0 && rig_stats(&r, i).response_ticks == 0 &&
                      rig_actor(&r, i)->scripted_player.warnings == 0,
                  "%s", rig_stats(&r, i).last_misprediction);
    return r;
}

Test(brushes, every_edit_is_uncorrected_at_500_ms_and_25_percent_loss_and_ends_as_on_a_perfect_link)
{
    rig perfect = play_file(RECORDINGS "/brushes.scn", (ng_link_faults){0});
    const uint64_t hash = rig_server_world(&perfect)->hash;
    cr_assert_str_eq(rig_told(&perfect, 0), "");
    rig_free(&perfect);
    rig awful = play_file(RECORDINGS "/brushes.scn", (ng_link_faults){500, 50, 25});
    cr_assert(rig_server_world(&awful)->hash == hash && awful.sim->audit.brush_edits >= 25);
    rig_free(&awful);
}

Test(brushes, two_players_build_sealed_rooms_in_an_empty_map)
{
    rig r = play_file(SCENARIOS "/rooms.scn", (ng_link_faults){200, 20, 5});
    const ng_world *world = rig_server_world(&r);
    ng_random random = {.seed = 1};
    for (int i = 0; i < 500; i++) {
        const ng_ray ray = {ng_add(ng_dv(i % 2 * 464, 0, 80), random_vector(&random, 70)),
                            random_direction(&random)};
        const double distance = ng_world_trace_solids(world, ray, 2000);
        CHECK(distance > 0 && distance < 700, "ray %d: %g", i, distance);
    }
    const ng_prop_trace through =
        ng_world_trace_brushes(world, (ng_ray){ng_dv(0, 0, 48), ng_dv(1, 0, 0)}, 999, NG_SOLIDS);
    cr_assert(through.distance == 260 &&
              ng_world_entity_of(world, ng_world_prop(world, through.nearest)) != NULL);
    rig_free(&r);
}

Test(brushes, a_late_joiner_sees_a_face_in_mid_drag)
{
    rig r = rig_start((rig_desc){BLOCK "aim 20 20 32\ngrab face\ndrag 0 0 48 5\nwait 120\nrelease\n", {100}});
    while (rig_seconds(&r) < 0.5)
        rig_step(&r);
    const ng_address_text address = ng_address_format(ng_server_address(r.sim->server));
    ng_client *late = ng_client_create(&(ng_client_desc){.connection.address = address.text}, r.sim->now);
    while (rig_seconds(&r) < 1.5) {
        rig_step(&r);
        ng_client_receive(late, r.sim->now);
        ng_client_present(late);
    }
    const ng_world *world = ng_client_scene(late)->world;
    const ng_brush_drag drag = ng_brush_drag_of(world, ng_world_player(world, 1));
    ng_brush_faces faces = {0};
    cr_assert(ng_brush_drag_faces(world, &drag, ng_world_prop(world, FIRST_PLACED), &faces));
    ng_hull *hull = ng_faces_hull(&faces);
    cr_assert(hull->bounds.high.z == 80 && ng_world_prop(world, FIRST_PLACED)->holder == 1);
    free(hull);
    free(faces.items);
    ng_client_destroy(late);
    rig_free(&r);
}
