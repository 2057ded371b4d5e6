// Poses in a world file, in an exported map, in the clipboard and through a reload.
#include "shared/map/export/export.h"
#include "shared/map/paste/paste_reader.h"
#include "shared/sim/edit/step.h"
#include "tests/support/editing.h"
#include "tests/support/hosts.h"
#include "tests/support/loading.h"
#include "tests/support/maps.h"
#include "tests/support/skinned_models.h"

#include <sys/stat.h>

#define AS(name) "player " name "\ngoto 130 70 100\n"
#define PLACES_FIGURE "tool place figure\naim 0 0 0\nclick\n" SELECTS_FIGURE
#define SELECTS_FIGURE "select all\n"

static void set_up(void)
{
    enter_scratch_folder();
    mkdir("props", 0700);
    save_model(ng_figure_model(), "props/figure.gltf");
}

TestSuite(poses_stored, .timeout = TIME_LIMIT, .init = set_up, .fini = leave_scratch_folder);

static editing open_text(const char *text)
{
    write_text("a.map", text);
    return editing_of(load_level((ng_level_files){"a.map", .props = "props"}, NULL));
}

/// The one with the highest id.
static ng_prop figure_in(const editing *e)
{
    ng_prop figure = {0};
    for (size_t i = 0; i < e->world->props.count; i++) {
        const ng_prop *prop = ng_world_prop_at(e->world, i);
        if (ng_prop_kind(e->level, prop)->skeleton != NULL && ng_id_key(prop->id) > ng_id_key(figure.id))
            figure = *prop;
    }
    cr_assert(ng_id_is_set(figure.id));
    return figure;
}

static void pose(editing *e, ng_action_type type, const char *words)
{
    const ng_id id = figure_in(e).id;
    editing_select(e, (ng_ids){&id, 1});
    cr_assert_eq(editing_command(e, type, "%s", words), NG_REFUSED_NOTHING);
}

/// Frees the editing, and asserts that its export opens with the figure as it was.
static editing reopen(editing *e)
{
    const ng_prop before = figure_in(e);
    ng_buffer text = {0};
    ng_export_map(e->world, &text);
    free(editing_finish(e));
    editing opened = open_text(text.items);
    cr_assert(figure_in(&opened).data == before.data && ng_pose_equal(figure_in(&opened).pose, before.pose),
              "%s", text.items);
    free(text.items);
    return opened;
}

Test(poses_stored, a_pose_survives_an_export_in_every_dialect_and_can_be_changed_there)
{
    for (size_t i = 0; i < NG_COUNT(sample_maps); i++) {
        editing e = open_text(sample_maps[i].text);
        editing_move(&e, editing_place(&e, "figure"), ng_dv(3, 4, 50), ng_dv(0, 0, 30));
        pose(&e, NG_ACTION_POSE_FRAME, "nod 1");
        cr_assert_neq(figure_in(&e).data, 0);
        e = reopen(&e);
        pose(&e, NG_ACTION_POSE_FRAME, "nod 2");
        e = reopen(&e);
        pose(&e, NG_ACTION_DUPLICATE, "");
        pose(&e, NG_ACTION_RESET_POSE, "");
        e = reopen(&e);
        free(editing_finish(&e));
    }
}

Test(poses_stored, a_copy_is_pasted_in_its_pose)
{
    editing e = open_text(sample_maps[0].text);
    editing_place(&e, "figure");
    pose(&e, NG_ACTION_POSE_FRAME, "nod 1");
    const ng_prop original = figure_in(&e);
    ng_buffer text = {0};
    ng_export_props(e.world, (ng_ids){&original.id, 1}, &text);
    ng_paste paste;
    ng_error error;
    cr_assert(ng_paste_read(&paste, e.level, "clipboard", ng_buffer_text(&text), &error), "%s",
              error.message);
    ng_step(e.world, EDITING_PLAYER, &(ng_command){.action = ng_paste_make_action(&paste, ng_dv(64, 0, 0))},
            NULL);
    cr_assert(!ng_id_equal(figure_in(&e).id, original.id) && figure_in(&e).data == original.data);
    ng_paste_free(&paste);
    free(text.items);
    free(editing_finish(&e));
}

static server_process serve(void)
{
    return server_start("--map", "a.map", "--props", "props", "--world", "w.db");
}

/// How far the head of the only prop is in front of its chest, after that scenario; NAN if it has no bones.
static double nod_after(const server_process *server, const char *scenario)
{
    json_t *report = bot_play(server, scenario, NULL, NULL);
    const json_t *props = json_object_get(report, "props");
    const json_t *bones = json_object_get(json_array_get(props, 0), "bones");
    double x[3] = {0};
    for (size_t i = 0; i < NG_COUNT(x); i++)
        x[i] = json_number_value(json_array_get(json_object_get(json_array_get(bones, i), "position"), 0));
    cr_assert_eq(json_array_size(props), 1);
    const double nod = bones != NULL ? x[2] - x[1] : NAN;
    json_decref(report);
    return nod;
}

static void assert_nod(const server_process *server, const char *scenario, double expected)
{
    const double nod = nod_after(server, scenario);
    cr_assert(fabs(nod - expected) < 0.02, "it is %g, and not %g, after:\n%s", nod, expected, scenario);
}

Test(poses_stored, a_pose_and_its_undo_survive_kill_9_and_the_reload_of_an_export)
{
    write_floor_map("a.map", "");
    server_process server = serve();
    assert_nod(&server, AS("ana") PLACES_FIGURE "pose-frame nod 1\n", 4);
    json_decref(ctl("export", "b.map"));
    assert_nod(&server, AS("ana") SELECTS_FIGURE "pose-frame nod 2\n", 8);
    server_kill(&server);
    server = serve();

    copy_file("b.map", "a.map");
    json_decref(ctl("reload"));
    assert_nod(&server, AS("ana"), 8);
    assert_nod(&server, AS("ana") "undo\n", 4);
    assert_nod(&server, AS("ana") "undo\n", 0);
    server_stop(&server);
}

Test(poses_stored, a_reload_takes_a_pose_that_only_the_file_has)
{
    write_floor_map("a.map", "");
    ng_buffer floor = contents_of("a.map");
    editing e = open_text(floor.items);
    editing_place(&e, "figure");
    e = reopen(&e);
    server_process server = serve();
    assert_nod(&server, AS("ana"), 0);
    pose(&e, NG_ACTION_POSE_FRAME, "nod 2");
    e = reopen(&e);
    json_decref(ctl("reload"));
    assert_nod(&server, AS("ana"), 8);
    server_stop(&server);
    free(editing_finish(&e));
    free(floor.items);
}

Test(poses_stored, a_world_opens_after_its_model_has_gained_lost_or_changed_its_skeleton)
{
    write_floor_map("a.map", "");
    json_t *rigid = ng_figure_model();
    json_object_del(json_array_get(json_object_get(rigid, "nodes"), 15), "skin");
    json_object_del(rigid, "skins");
    save_model(json_incref(rigid), "props/figure.gltf");
    server_process server = serve();
    cr_assert(isnan(nod_after(&server, AS("ana") PLACES_FIGURE)));
    server_stop(&server);

    save_model(ng_figure_model(), "props/figure.gltf");
    server = serve();
    assert_nod(&server, AS("ana") SELECTS_FIGURE "pose-frame nod 2\n", 8);
    server_stop(&server);

    save_model(rigid, "props/figure.gltf");
    server = serve();
    cr_assert(isnan(nod_after(&server, AS("ana"))));
    server_stop(&server);

    const ng_model_joint taller[] = {
        {"pelvis", NG_NO_PARENT_JOINT}, {"chest", 0, {{0, 0, 9}}}, {"skull", 1, {{0, 0, 20}}}};
    save_model(ng_skinned_model(taller, NG_COUNT(taller)), "props/figure.gltf");
    server = serve();
    assert_nod(&server, AS("ana"), 20);
    server_stop(&server);
}
