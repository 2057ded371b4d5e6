// Skeletons as they come from glTF files, and the solver that bends their limbs.
#include "shared/assets/readers/gltf.h"
#include "shared/map/level_format.h"
#include "shared/skeleton/limb.h"
#include "shared/skeleton/skeleton_codec.h"
#include "tests/support/check.h"
#include "tests/support/loading.h"
#include "tests/support/process.h"
#include "tests/support/skinned_models.h"

#include <sys/stat.h>

static ng_asset asset;
static ng_skeleton *skeleton;
static ng_bone_turns turns;
static ng_error error;

static void tear_down(void)
{
    ng_asset_free(&asset);
    ng_skeleton_destroy(skeleton);
    leave_scratch_folder();
}

TestSuite(skeleton, .timeout = TIME_LIMIT, .init = enter_scratch_folder, .fini = tear_down);

static bool reads(json_t *model)
{
    ng_asset_free(&asset);
    ng_skeleton_destroy(skeleton);
    memset(&turns, 0, sizeof(turns));
    save_model(model, "a.gltf");
    ng_mount *mount = ng_mount_open(".", &error);
    const bool is_read =
        ng_read_gltf(ng_mount_find(mount, ng_text_of("a.gltf")), false, &asset, &skeleton, &error);
    ng_mount_close(mount);
    return is_read;
}

static void load(json_t *model)
{
    cr_assert(reads(model), "%s", error.message);
    cr_assert_not_null(skeleton);
}

static uint32_t joint(const char *name)
{
    const uint32_t found = ng_skeleton_find_joint(skeleton, ng_text_of(name));
    CHECK(found != NG_ROOT_BONE, "there is no '%s'", name);
    return found;
}

static ng_dvec at(const char *name)
{
    return ng_bone_frame_find(skeleton, &turns, joint(name)).to;
}

static json_t *chain(size_t count)
{
    ng_model_joint *joints = ng_alloc(count, sizeof(*joints));
    for (size_t i = 0; i < count; i++)
        joints[i] = (ng_model_joint){NULL, (int)i - 1, ng_dv(0, 0, 4)};
    json_t *model = ng_skinned_model(joints, count);
    free(joints);
    return model;
}

Test(skeleton, joints_are_named_as_blender_names_them)
{
    load(ng_skinned_model((const ng_model_joint[]){{"a", NG_NO_PARENT_JOINT, {{1, 2, 3}}},
                                                   {"a", 0, {{0, 0, 8}}},
                                                   {NULL, NG_NO_PARENT_JOINT, {{40, 0, 0}}},
                                                   {"a", 2, {{0, 8, 0}}}},
                          4));
    assert_near(at("a"), ng_dv(1, 2, 3), 1e-5);
    assert_near(at("a.001"), ng_dv(1, 2, 11), 1e-5);
    assert_near(at("Node_2"), ng_dv(40, 0, 0), 1e-5);
    assert_near(at("a.002"), ng_dv(40, 8, 0), 1e-5);
    for (size_t i = 0; i < asset.vertices.count; i++) // each box is near the joint that it follows
        CHECK(ng_distance(
                  skeleton->bones.items[asset.influences.items[i].bones[0]].rest.to,
                  ng_widen(ng_vec3(asset.vertices.items[i].position[0], asset.vertices.items[i].position[1],
                                   asset.vertices.items[i].position[2]))) < 10,
              "vertex %zu", i);
}

Test(skeleton, other_nodes_scale_and_mirror_the_joints_below_them)
{
    json_t *model = chain(4);
    json_t *skin = json_array_get(json_object_get(model, "skins"), 0);
    json_object_set_new(skin, "joints", json_pack("[iiii]", 1, 1, 3, 3));
    set_in_node(model, 0, "scale", "[2, 3, -1]");
    set_in_node(model, 2, "matrix", "[1,0,0,0, 0,0,1,0, 0,-1,0,0, 0,0.25,0,1]"); // up becomes the front
    load(model);
    cr_assert_eq(skeleton->keys.count, 2);
    cr_assert_eq(skeleton->bones.items[joint("Node_3")].joint_above, joint("Node_1"));
    assert_near(at("Node_1"), ng_dv(0, 0, 16), 1e-5);
    assert_near(at("Node_3"), ng_dv(-4, 0, 40), 1e-5);
    ng_joint_turn(skeleton, &turns, joint("Node_1"), ng_unit_axis(2), 90);
    assert_near(at("Node_3"), ng_dv(0, -8, 40), 1e-4);
}

Test(skeleton, a_mesh_that_hangs_from_a_joint_follows_it_and_a_second_skin_joins_the_first)
{
    json_t *model = chain(3);
    json_array_append_new(json_object_get(model, "nodes"), json_pack("{si}", "mesh", 0));
    json_array_append_new(json_object_get(model, "nodes"), json_pack("{ss}", "name", "tip"));
    json_array_append_new(json_object_get(model, "skins"), json_pack("{s[i]}", "joints", 5));
    set_in_node(model, 2, "children", "[4, 5]");
    load(model);
    size_t rigid = 0;
    NG_EACH (const ng_influences, influences, asset.influences)
        rigid += influences->bones[0] == joint("Node_2");
    cr_assert_eq(rigid, 8 + 24);
    assert_near(at("tip"), ng_dv(0, 0, 12), 1e-5);
}

Test(skeleton, a_vertex_keeps_its_four_strongest_weights)
{
    json_t *model = chain(6);
    float joints[48][4];
    float weights[48][4];
    for (size_t i = 0; i < 48; i++) {
        memcpy(joints[i], (const float[]){2, 3, 4, 5}, sizeof(joints[i]));
        memcpy(weights[i], (const float[]){0.5F, 2, 0.25F, 0.5F}, sizeof(weights[i]));
    }
    json_t *attributes = NULL;
    json_unpack(model, "{s[{s[{so}]}]}", "meshes", "primitives", "attributes", &attributes);
    json_object_set_new(attributes, "JOINTS_1",
                        json_integer((json_int_t)ng_gltf_add_floats(model, "VEC4", 4, &joints[0][0], 48)));
    json_object_set_new(attributes, "WEIGHTS_1",
                        json_integer((json_int_t)ng_gltf_add_floats(model, "VEC4", 4, &weights[0][0], 48)));
    load(model);
    const ng_influences first = asset.influences.items[0];
    cr_assert(first.bones[0] == joint("Node_3") && first.bones[1] == joint("Node_0"));
    cr_assert_float_eq(first.weights[0], NG_WHOLE_WEIGHT / 2.0, 4);
    cr_assert_eq(first.weights[0] + first.weights[1] + first.weights[2] + first.weights[3], NG_WHOLE_WEIGHT);
}

Test(skeleton, the_longest_chain_gathers_no_error)
{
    load(chain(NG_MAX_JOINTS));
    ng_dvec expected = ng_dv(0, 0, 4);
    for (uint32_t i = 1; i < NG_MAX_JOINTS; i++) {
        turns.of[i] = ng_turn_from(ng_quat_round(ng_unit_axis(1), 0.5));
        const double angle = i * 2 * atan2(turns.of[i].y, turns.of[i].w);
        expected = ng_along(expected, ng_dv(sin(angle), 0, cos(angle)), 4);
    }
    assert_near(at("Node_499"), expected, 1e-6);
    ng_blobs blobs = {0};
    ng_blob_id id = 0;
    cr_assert(ng_bone_turns_write(skeleton, &turns, &blobs, &id));
    ng_bone_turns_read(skeleton, ng_blobs_get(&blobs, id), &turns);
    assert_near(at("Node_499"), expected, 1e-6);
    ng_blobs_free(&blobs);
}

Test(skeleton, what_cannot_be_posed_is_refused_with_the_cause)
{
    cr_assert_not(reads(chain(NG_MAX_JOINTS + 1)));
    assert_mentions(error.message, "501 bones");
    static const char *const cases[][3] = {
        {"scale", "[1, 0, 1]", "'Node_1' is scaled to nothing"},
        {"matrix", "[1,0,0,0, 1,1,0,0, 0,0,1,0, 0,0,0,1]", "shears"},
        {"children", "[2, 0]", "below itself"},
        {"children", "[2, 2]", "another parent"},
    };
    for (size_t i = 0; i < NG_COUNT(cases); i++) {
        json_t *model = chain(3);
        set_in_node(model, 1, cases[i][0], cases[i][1]);
        cr_assert_not(reads(model), "%s", cases[i][1]);
        assert_mentions(error.message, cases[i][2]);
    }
    json_t *model = chain(3);
    json_array_remove(json_object_get(json_array_get(json_object_get(model, "skins"), 0), "joints"), 2);
    cr_assert_not(reads(model));
    assert_mentions(error.message, "a joint that its skin lacks");
}

Test(skeleton, damaged_bytes_are_refused_or_give_a_sound_skeleton)
{
    load(ng_figure_model());
    const ng_bytes bytes = ng_skeleton_write(skeleton);
    ng_random random = {.seed = 3};
    size_t refused = 0;
    for (int i = 0; i < 300; i++) {
        const size_t place = random_below(&random, bytes.count);
        const uint8_t change = (uint8_t)(1 + random_below(&random, 255));
        bytes.items[place] ^= change;
        ng_skeleton *read = ng_skeleton_read((ng_text){(const char *)bytes.items, bytes.count});
        for (uint32_t bone = 0; read != NULL && bone < read->bones.count; bone++)
            CHECK(ng_is_within(ng_bone_frame_find(read, &turns, bone).to, 2 * NG_WORLD_LIMIT), "at %zu",
                  place);
        refused += read == NULL;
        ng_skeleton_destroy(read);
        bytes.items[place] ^= change;
    }
    cr_assert_gt(refused, 30);
    free(bytes.items);
}

/// How far the knee is from the line between the hip and the foot, and which way.
static ng_dvec side_of(const char *const limb[3])
{
    const ng_dvec line = ng_normalize(ng_sub(at(limb[2]), at(limb[0])));
    const ng_dvec upper = ng_sub(at(limb[1]), at(limb[0]));
    return ng_along(upper, line, -ng_dot(upper, line));
}

static const char *const leg[] = {"leg.L", "knee.L", "foot.L"};
static const char *const arm[] = {"arm.L", "elbow.L", "hand.L"};

Test(skeleton, a_pull_reaches_its_target_or_straightens_towards_it)
{
    ng_random random = {.seed = 5};
    for (int is_mirrored = 0; is_mirrored < 2; is_mirrored++) {
        json_t *model = ng_figure_model();
        set_in_node(model, 0, "scale", is_mirrored ? "[-2, 2, 2]" : "[1, 1, 1]");
        load(model);
        const double scale = 1 + is_mirrored;
        for (int i = 0; i < 200; i++) { // each from the pose that the last has left
            const ng_dvec offset = random_vector(&random, 20 * scale);
            ng_joint_pull(skeleton, &turns, joint("hand.L"), ng_add(at("arm.L"), offset));
            const double reach = ng_clamp(ng_length(offset), 2 * scale, 22 * scale);
            CHECK(ng_distance(at("hand.L"), ng_along(at("arm.L"), ng_normalize(offset), reach)) < 2e-3, "%d",
                  i);
            CHECK(fabs(ng_distance(at("arm.L"), at("elbow.L")) - 12 * scale) < 1e-6, "%d", i);
            CHECK(fabs(ng_distance(at("hand.L"), at("elbow.L")) - 10 * scale) < 1e-6, "%d", i);
        }
        assert_near(at("arm.L"), ng_dv(0, is_mirrored ? -12 : 6, 32 + 16 * scale), 1e-6);
    }
}

Test(skeleton, a_pull_reaches_its_target_under_joints_that_are_scaled_unevenly)
{
    json_t *model = ng_figure_model();
    set_in_node(model, 1, "scale", "[1, 2, 0.8]");
    set_in_node(model, 3, "scale", "[1.2, 1, 0.7]");
    load(model);
    const ng_dvec target = ng_add(at("arm.L"), ng_dv(5, 12, -9));
    ng_joint_pull(skeleton, &turns, joint("hand.L"), target);
    assert_near(at("hand.L"), target, 1e-3);
}

Test(skeleton, a_joint_keeps_its_side_through_being_straightened)
{
    load(ng_figure_model());
    ng_joint_pull(skeleton, &turns, joint("foot.L"), ng_dv(0, 4, 12));
    cr_assert_gt(side_of(leg).x, 12);
    memset(&turns, 0, sizeof(turns));
    ng_joint_turn(skeleton, &turns, joint("knee.L"), ng_unit_axis(1), -60); // against its side at rest
    cr_assert_lt(side_of(leg).x, 0);
    ng_joint_pull(skeleton, &turns, joint("foot.L"), ng_dv(0, 4, -100));
    cr_assert_lt(ng_length(side_of(leg)), 0.01);
    ng_joint_pull(skeleton, &turns, joint("foot.L"), ng_dv(0, 4, 12));
    cr_assert_lt(side_of(leg).x, -12);
}

Test(skeleton, a_straight_limb_bends_one_way_as_the_target_passes_by)
{
    load(ng_figure_model());
    const ng_dvec start = at("hand.L");
    const ng_dvec ends[] = {{{-12, -10, 48}}, {{12, -10, 48}}, {{0, -10, 36}}, {{0, -10, 48}}};
    for (size_t i = 0; i < NG_COUNT(ends); i++) {
        ng_dvec last = ng_dv(0, 18, 48);
        for (int step = 1; step <= 400; step++) {
            memset(&turns, 0, sizeof(turns));
            const ng_dvec target = ng_lerp(start, ends[i], step / 400.0);
            ng_joint_pull(skeleton, &turns, joint("hand.L"), target);
            if (ng_distance(target, at("arm.L")) < 4) { // the forearm is shorter, so it folds right up here
                last = at("elbow.L");
                continue;
            }
            CHECK(ng_distance(at("elbow.L"), last) < 1.5, "%zu jumps at %d", i, step);
            last = at("elbow.L");
        }
    }
    cr_assert_lt(side_of(arm).x, -1);
}

Test(skeleton, a_mirrored_pose_is_the_mirror_image)
{
    json_t *model = ng_figure_model();
    set_in_node(model, 6, "rotation", "[0.6, 0, 0, 0.8]"); // its axes are not its twin's
    load(model);
    ng_joint_pull(skeleton, &turns, joint("hand.L"), ng_dv(9, 12, 55));
    ng_joint_pull(skeleton, &turns, joint("foot.R"), ng_dv(9, -12, 15));
    ng_joint_turn(skeleton, &turns, joint("chest"), ng_normalize(ng_dv(1, 2, 3)), 25);
    const char *const pairs[][2] = {
        {"elbow.L", "elbow.R"}, {"hand.L", "hand.R"}, {"foot.R", "foot.L"}, {"head", "head"}};
    ng_dvec before[NG_COUNT(pairs)];
    for (size_t i = 0; i < NG_COUNT(pairs); i++)
        before[i] = at(pairs[i][0]);
    ng_bone_turns_mirror(skeleton, &turns);
    for (size_t i = 0; i < NG_COUNT(pairs); i++)
        assert_near(at(pairs[i][1]), ng_stretch(before[i], ng_dv(1, -1, 1)), 1e-3);
    assert_near(at("foot.R"), ng_dv(0, -4, 0), 1e-6);
}

Test(skeleton, a_level_keeps_it_and_a_hull_for_each_bone)
{
    mkdir("props", 0700);
    save_model(ng_figure_model(), "props/figure.gltf");
    ng_level *level = load_level((ng_level_files){.props = "props"}, NULL);
    const ng_bytes bytes = ng_level_write(level);
    ng_level *read = ng_level_read(bytes.items, bytes.count);
    const ng_kind *kind = kind_named(read, "figure");
    skeleton = ng_skeleton_copy(kind->skeleton);
    cr_assert(kind->hulls.count == 15 && skeleton->hull_bones.count == 15);
    assert_near(at("hips"), ng_dv(-1, 0, 4), 1e-6); // from the middle of its bounds
    ng_bone_turns_from_frame(ng_skeleton_find_animation(skeleton, ng_text_of("nod")), 2, &turns);
    assert_near(ng_sub(at("head"), at("chest")), ng_dv(8, 0, 0), 1e-4);
    ng_level_destroy(read);
    ng_level_destroy(level);
    free(bytes.items);
}
