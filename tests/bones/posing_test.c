// Players posing a figure over a bad link.
#include "shared/sim/events/bone_drag.h"
#include "tests/support/loading.h"

#include "tests/support/hosts.h"
#include "tests/support/rig.h"
#include "tests/support/skinned_models.h"

#include <sys/stat.h>

/// The figure stands on the origin, and faces along X. Its left hand is at 0 28 48.
#define FIGURE "prop figure 1 0 28\n"
#define AS(name) "player " name "\ngoto 130 70 100\naim 0 0 40\nselect ids 1\n"
#define TURNS(bone, handle, degrees) "bone " bone "\ngrab " handle "\ntype " degrees "\n"

#define WORST_LINK     \
    {                  \
        500, 40, 25, 0 \
    }
#define CLOSE (1.0 / 16)

static rig r;

static void set_up(void)
{
    enter_scratch_folder();
    write_floor_map("a.map", "");
    mkdir("props", 0700);
    save_model(ng_figure_model(), "props/figure.gltf");
}

static void tear_down(void)
{
    rig_free(&r);
    leave_scratch_folder();
}

TestSuite(posing, .timeout = TIME_LIMIT, .init = set_up, .fini = tear_down);

static void start(const char *scenario, ng_link_faults link)
{
    if (r.sim != NULL)
        rig_free(&r);
    r = rig_start(
        (rig_desc){scenario, link, .level = load_level((ng_level_files){"a.map", .props = "props"}, NULL)});
    rig_hush(&r);
}

static void play(const char *scenario)
{
    start(scenario, (ng_link_faults)WORST_LINK);
    rig_finish(&r);
    for (size_t i = 0; i < r.sim->runner->actors.count; i++)
        CHECK(rig_stats(&r, i).mispredictions == 0 && rig_stats(&r, i).response_ticks == 0 &&
                  rig_actor(&r, i)->scripted_player.warnings == 0,
              "player %zu in:\n%s", i, scenario);
}

static ng_dvec joint_in(const ng_prop *model, const ng_bone_frames *frames, const char *name)
{
    const ng_affine to_world = ng_pose_affine(model->pose);
    const ng_skeleton *skeleton = ng_prop_kind(r.level, model)->skeleton;
    return ng_affine_point(&to_world, frames->of[ng_skeleton_find_joint(skeleton, ng_text_of(name))].to);
}

static ng_dvec joint_of(ng_id id, const char *name)
{
    const ng_prop model = rig_server_prop(&r, id);
    ng_bone_frames frames;
    ng_prop_bone_frames(r.level, &rig_server_world(&r)->blobs, &model, &frames);
    return joint_in(&model, &frames, name);
}

static ng_dvec joint(const char *name)
{
    return joint_of(FIRST_PROP, name);
}

static ng_dvec drawn(size_t player, const char *name)
{
    const ng_prop *model = ng_world_prop(rig_world(&r, player), FIRST_PROP);
    ng_bone_frames frames;
    ng_scene_bone_frames(ng_client_scene(rig_actor(&r, player)->client), model, &frames);
    return joint_in(model, &frames, name);
}

Test(posing, a_disc_turns_a_joint_and_all_below_it_as_any_handle_would)
{
    play(
        FIGURE AS("ana") "snap 0 15\nbone arm.L\ngrab rotate-x\nturn 86 20\nrelease\nsnap 0 0\n"
                         "bone arm.R\ngrab rotate-x\nturn 40 10\ncancel\n" TURNS("leg.L", "rotate-y", "-90"));
    assert_near(joint("hand.L"), ng_dv(0, 6, 70), 1e-3);
    assert_near(joint("hand.R"), ng_dv(0, -28, 48), 1e-6);
    assert_near(joint("knee.L"), ng_dv(16, 4, 34), 1e-3);
    assert_near(rig_position(&r, FIRST_PROP), ng_dv(1, 0, 28), 0);
}

Test(posing, local_axes_are_those_of_the_joint_as_it_is_posed)
{
    play(FIGURE AS("ana") TURNS("arm.L", "rotate-x", "90") "space local\nbone elbow.L\n"
                                                           "grab rotate-z\ntype 90\n");
    assert_near(joint("elbow.L"), ng_dv(0, 6, 60), 1e-3);
    assert_near(joint("hand.L"), ng_dv(-10, 6, 60), 1e-3);
}

Test(posing, an_arrow_pulls_a_foot_and_the_knee_bends_forwards)
{
    play(FIGURE AS(
        "ana") "bone foot.L\ngrab move-z\ndrag 0 0 12 20\nrelease\nbone foot.R\ngrab move-x\ntype 900\n");
    assert_near(joint("foot.L"), ng_dv(0, 4, 12), CLOSE);
    assert_near(joint("knee.L"), ng_dv(sqrt(260 - 100), 4, 22), CLOSE);
    assert_near(joint("foot.R"), ng_along(ng_dv(0, -4, 32), ng_normalize(ng_dv(900, 0, -32)), 2 * sqrt(260)),
                CLOSE);
}

Test(posing, a_pull_reaches_its_target_on_a_model_that_is_turned_and_stretched)
{
    play(FIGURE AS("ana") "set-scale 2 3\nset-rotation 2 90\nbone foot.L\ngrab move-z\ntype 30\n");
    assert_near(joint("foot.L"), ng_dv(-3, -1, 28 - 3 * 28 + 30), CLOSE);
}

#define RAISES(bone, degrees) "bone " bone "\ngrab rotate-x\nturn " degrees " 60\nrelease\n"

Test(posing, two_players_pose_two_limbs_at_once_and_each_undoes_their_own)
{
    play(FIGURE AS("ana") RAISES("arm.L", "90") "wait 150\nundo\n" AS("bo") RAISES("arm.R", "-90"));
    assert_near(joint("hand.L"), ng_dv(0, 28, 48), 1e-6);
    assert_near(joint("hand.R"), ng_dv(0, -6, 70), CLOSE);
}

Test(posing, a_joint_that_another_holds_is_refused_by_name)
{
    static const char *const attempts[] = {TURNS("elbow.L", "rotate-x", "90"),
                                           "pose-frame nod 1\nreset-pose\n"};
    for (size_t i = 0; i < NG_COUNT(attempts); i++) {
        char scenario[512];
        snprintf(scenario, sizeof(scenario),
                 FIGURE AS("ana")
                     TURNS("elbow.L", "rotate-z",
                           "-5") "bone hand.L\ngrab move-y\nwait 120\ntype -8\n" AS("bo") "wait 60\n%s",
                 attempts[i]);
        start(scenario, (ng_link_faults){200, 0, 0, 0});
        rig_finish(&r);
        assert_mentions(rig_told(&r, 1), "ana");
        cr_assert_float_eq(ng_distance(joint("hand.L"), joint("arm.L")), 14, 0.1);
    }
}

Test(posing, whole_poses_are_taken_from_a_frame_mirrored_copied_and_reset)
{
    play(FIGURE "prop figure 1 100 28\n" AS("ana") "pose-frame nod 2\n" TURNS(
        "leg.L", "rotate-x",
        "90") "mirror-pose\nselect ids 2\nselect also 1\ncopy-pose\nselect ids 1\nbone chest\nreset-bone\n");
    assert_near(joint_of(SECOND_PROP, "head"), ng_dv(8, 100, 48), 1e-3);
    assert_near(joint_of(SECOND_PROP, "foot.R"), ng_dv(0, 64, 32), 1e-3);
    assert_near(joint("head"), ng_dv(0, 0, 56), 1e-6);
    assert_near(joint("foot.R"), ng_dv(0, -36, 32), 1e-3);
    play(FIGURE AS("ana") "pose-frame nod 1\nreset-pose\npose-frame nod 3\n");
    cr_assert_eq(rig_server_prop(&r, FIRST_PROP).data, 0);
    assert_mentions(rig_told(&r, 0), "frame");
}

Test(posing, clicks_and_ghosts_meet_the_figure_as_it_is_posed)
{
    play(FIGURE AS("ana")
             TURNS("arm.L", "rotate-z",
                   "-90") "deselect\ngoto 0 22 200\naim 0 22 48\nclick\n"
                          "expect selected 0\ngoto 17 6 200\naim 17 6 48\nclick\nexpect selected 1\n"
                          "tool place crate\naim 20 6 49\nclick\n");
    cr_assert_geq(rig_position(&r, FIRST_PLACED).z, 49.5 + 16 - CLOSE);
}

Test(posing, the_longest_chain_is_placed_posed_and_carried)
{
    ng_model_joint joints[NG_MAX_JOINTS];
    for (int i = 0; i < NG_MAX_JOINTS; i++)
        joints[i] = (ng_model_joint){NULL, i - 1, ng_dv(0, 0, 0.125)};
    save_model(ng_skinned_model(joints, NG_MAX_JOINTS), "props/chain.gltf");
    play("player ana\ngoto 230 170 100\naim 150 100 0\ntool place chain\nclick\ntool select\naim "
         "placed\nclick\n" TURNS("Node_250", "rotate-x", "90") "aim 150 100 10\npick-up\nclick\n");
    assert_near(ng_sub(joint_of(FIRST_PLACED, "Node_499"), joint_of(FIRST_PLACED, "Node_0")),
                ng_dv(0, -249 * 0.125, 250 * 0.125), 1e-3);
    cr_assert_str_empty(rig_told(&r, 0));
}

Test(posing, others_see_the_limb_move_smoothly_and_never_back)
{
    start(FIGURE AS("ana") "bone arm.L\ngrab rotate-x\nturn 90 120\nrelease\nplayer bo\nwait 180\n",
          (ng_link_faults){200, 20, 5, 0});
    double height = 48;
    size_t moves = 0;
    while (rig_step(&r)) {
        const ng_dvec hand = drawn(1, "hand.L");
        CHECK(hand.z > height - 1e-3 && hand.z < height + 1, "from %g to %g", height, hand.z);
        CHECK(fabs(ng_distance(hand, ng_dv(0, 6, 48)) - 22) < 1e-3, "the arm is stretched");
        moves += hand.z > height + 1e-3;
        height = hand.z;
    }
    cr_assert_gt(moves, 100); // of its 120 ticks, in which 60 updates came
    assert_near(drawn(1, "hand.L"), joint("hand.L"), 0);
}

Test(posing, what_is_attached_to_a_hand_follows_it_live_on_release_and_on_undo)
{
    start(FIGURE "prop book 0 32 48\nprop book 0 40 48\n" AS(
              "ana") "select ids 3\nattach-to 2 0\nselect ids 2\n"
                     "attach-to 1 0\nselect ids 1\n" RAISES(
                         "arm.L", "90") "wait 60\nundo\nwait 60\nredo\nplayer bo\nwait 240\n",
          (ng_link_faults){200, 20, 5, 0});
    size_t on_the_way[2] = {0};
    while (rig_step(&r)) {
        for (size_t player = 0; player < 2; player++) {
            const ng_dvec hand = drawn(player, "hand.L");
            const ng_dvec outwards = ng_normalize(ng_sub(hand, drawn(player, "arm.L")));
            CHECK(ng_distance(rig_drawn(&r, player, (ng_id){0, 3}), ng_along(hand, outwards, 12)) < CLOSE,
                  "player %zu at %g s", player, rig_seconds(&r));
            on_the_way[player] += hand.z > 50 && hand.z < 68;
        }
    }
    cr_assert(on_the_way[0] > 20 && on_the_way[1] > 20);
    assert_near(rig_position(&r, SECOND_PROP), ng_dv(0, 6, 74), CLOSE);
}

Test(posing, a_model_stays_attached_whatever_is_done_to_its_pose)
{
    play(FIGURE
         "prop figure 1 100 28\n" AS("ana") "attach-to 2 0\npose-frame nod 1\nmirror-pose\nreset-pose\n"
                                            "select also 2\ncopy-pose\nselect ids 2\nset-position 2 38\n");
    assert_near(rig_position(&r, FIRST_PROP), ng_dv(1, 0, 38), 0);
}

Test(posing, it_takes_under_32_kbit_a_second_each_way)
{
    start(
        FIGURE AS("ana") "bone hand.L\nrepeat 3\ngrab move-y\ndrag 0 -6 0 60\ndrag 0 2 0 60\nrelease\nend\n",
        (ng_link_faults){200, 20, 5, 0});
    while (rig_seconds(&r) < 1)
        rig_step(&r);
    const ng_client_stats before = rig_stats(&r, 0);
    while (rig_seconds(&r) < 5)
        rig_step(&r);
    const ng_client_stats after = rig_stats(&r, 0);
    cr_assert_lt((after.bytes_up - before.bytes_up) * 8 / 4, 32000);
    cr_assert_lt((after.bytes_down - before.bytes_down) * 8 / 4, 32000);
}
