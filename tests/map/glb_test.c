// The scene as a .glb, read back as any reader of glTF would.
#include "shared/assets/readers/images.h"
#include "shared/export/export_file.h"
#include "shared/os/file.h"
#include "shared/sim/parents/attachment.h"
#include "tests/support/editing.h"
#include "tests/support/hosts.h"
#include "tests/support/loading.h"
#include "tests/support/maps.h"
#include "tests/support/skinned_models.h"

#include <stb_image_write.h>
#include <sys/stat.h>

#define CLOSE 1e-3
#define FLOOR "{\n" SLAB("stone 8 0 0 2 1\n") "}\n"
#define CLIP "{\n" SLAB("clip 0 0 0 1 1\n") "}\n"

static const ng_level_files files = {.map = "a.map", .props = "props", .game = {"game"}};
static const uint8_t stone[] = {255, 0, 0, 255, 0, 255, 0, 255, 0, 0, 255, 255, 9, 9, 9, 255};

static editing e;
static ng_buffer bytes;
static json_t *json;
static const char *binary;

static void set_up(void)
{
    enter_scratch_folder();
    mkdir("props", 0700);
    mkdir("game", 0700);
    save_model(ng_figure_model(), "props/figure.gltf");
    cr_assert(stbi_write_png("game/stone.png", 2, 2, 4, stone, 0));
    cr_assert(stbi_write_png("game/a.png", 2, 2, 4, stone, 0));
}

static void tear_down(void)
{
    ng_world_destroy(e.world);
    ng_level_destroy(e.level);
    json_decref(json);
    free(bytes.items);
    leave_scratch_folder();
}

TestSuite(glb, .timeout = TIME_LIMIT, .init = set_up, .fini = tear_down);

static void open_map(const char *text)
{
    write_text("a.map", text);
    e = editing_of(load_level(files, NULL));
}

static uint32_t number_at(const char *at)
{
    const uint8_t *b = (const uint8_t *)at;
    return b[0] | (uint32_t)b[1] << 8 | (uint32_t)b[2] << 16 | (uint32_t)b[3] << 24;
}

/// Empty if it is saved.
static ng_error save(const char *path, const ng_level_files *from)
{
    ng_error error = {""};
    size_t missing = 0;
    ng_export_save(e.world, (ng_export_target){path, .files = from, .missing_assets = &missing}, &error);
    return error;
}

static void export_and_read(const ng_level_files *from)
{
    cr_assert_str_empty(save("a.glb", from).message);
    json_decref(json);
    free(bytes.items);
    bytes = contents_of("a.glb");
    const uint32_t length = number_at(bytes.items + 12);
    cr_assert(memcmp(bytes.items, "glTF", 4) == 0 && number_at(bytes.items + 8) == bytes.count &&
              length % 4 == 0);
    json = json_loadb(bytes.items + 20, length, JSON_REJECT_DUPLICATES, NULL);
    cr_assert_not_null(json);
    binary = bytes.items + 28 + length;
}

static size_t count_of(const char *list)
{
    return json_array_size(json_object_get(json, list));
}

/// The item of the file's list that a member of `owner` names.
static json_t *follow(const json_t *owner, const char *member, const char *list)
{
    const json_t *index = member != NULL ? json_object_get(owner, member) : owner;
    return index != NULL ? json_array_get(json_object_get(json, list), (size_t)json_integer_value(index))
                         : NULL;
}

static json_t *first_of(const json_t *owner, const char *list)
{
    return json_array_get(json_object_get(owner, list), 0);
}

static const char *text_in(const json_t *owner, const char *member)
{
    const char *text = json_string_value(json_object_get(owner, member));
    return text != NULL ? text : "";
}

static size_t whole_in(const json_t *owner, const char *member)
{
    return (size_t)json_integer_value(json_object_get(owner, member));
}

static json_t *find(const char *list, const char *name)
{
    for (size_t i = 0; i < count_of(list); i++)
        if (strcmp(text_in(json_array_get(json_object_get(json, list), i), "name"), name) == 0)
            return json_array_get(json_object_get(json, list), i);
    return NULL;
}

static json_t *node_of(ng_id id)
{
    for (size_t i = 0; i < count_of("nodes"); i++) {
        json_t *node = json_array_get(json_object_get(json, "nodes"), i);
        if (strtoull(text_in(json_object_get(node, "extras"), "_netgizmo_id"), NULL, 10) == ng_id_key(id))
            return node;
    }
    cr_assert_fail("no node has the id %u:%u", id.creator, id.serial);
    return NULL;
}

static json_t *parent_of(const json_t *node)
{
    for (size_t i = 0; i < count_of("nodes"); i++) {
        json_t *other = json_array_get(json_object_get(json, "nodes"), i);
        const json_t *children = json_object_get(other, "children");
        for (size_t j = 0; j < json_array_size(children); j++)
            if (follow(json_array_get(children, j), NULL, "nodes") == node)
                return other;
    }
    return NULL;
}

static ng_dvec from_gltf(ng_dvec point)
{
    return ng_scale(ng_dv(point.z, point.x, point.y), 32);
}

/// From a point of the node, in glTF's terms, to the world in the map's.
static ng_dvec in_world(const json_t *node, ng_dvec point)
{
    for (; node != NULL; node = parent_of(node)) {
        ng_dvec move = ng_dv(0, 0, 0);
        ng_dvec scale = ng_dv(1, 1, 1);
        ng_quat turn = NG_QUAT_IDENTITY;
        cr_assert_eq(json_unpack((json_t *)node, "{s?[FFF] s?[FFFF] s?[FFF]}", "translation", &move.x,
                                 &move.y, &move.z, "rotation", &turn.x, &turn.y, &turn.z, &turn.w, "scale",
                                 &scale.x, &scale.y, &scale.z),
                     0);
        point = ng_add(move, ng_quat_turn(turn, ng_stretch(point, scale)));
    }
    return from_gltf(point);
}

static const char *data_of(const json_t *owner)
{
    return binary + whole_in(follow(owner, "bufferView", "bufferViews"), "byteOffset");
}

static double float_of(const json_t *accessor, size_t index)
{
    const uint32_t bits = number_at(data_of(accessor) + 4 * index);
    float number;
    memcpy(&number, &bits, sizeof(number));
    return number;
}

static ng_dvec vector_of(const json_t *accessor, size_t first)
{
    return ng_dv(float_of(accessor, first), float_of(accessor, first + 1), float_of(accessor, first + 2));
}

/// Of the node's first primitive.
static json_t *attribute_of(const json_t *node, const char *name)
{
    return follow(json_object_get(first_of(follow(node, "mesh", "meshes"), "primitives"), "attributes"), name,
                  "accessors");
}

static ng_bounds bounds_of(const json_t *node)
{
    const json_t *positions = attribute_of(node, "POSITION");
    ng_bounds bounds = ng_bounds_empty();
    for (size_t i = 0; i < whole_in(positions, "count"); i++)
        bounds = ng_bounds_including(bounds, in_world(node, vector_of(positions, 3 * i)));
    return bounds;
}

static void command(ng_id id, ng_action_type type, const char *words)
{
    editing_select(&e, (ng_ids){&id, 1});
    cr_assert_eq(editing_command(&e, type, "%s", words), NG_REFUSED_NOTHING);
}

static ng_id place(const char *kind, ng_dvec position, ng_dvec turn)
{
    const ng_id id = editing_place(&e, kind);
    editing_move(&e, id, position, turn);
    return id;
}

static void attach(ng_id child, ng_id parent, size_t hull)
{
    char words[64];
    snprintf(words, sizeof(words), "%u:%u %zu", parent.creator, parent.serial, hull + 1);
    command(child, NG_ACTION_ATTACH, words);
}

static void assert_has_pose(ng_id id)
{
    const ng_affine pose = ng_pose_affine(ng_world_prop(e.world, id)->pose);
    for (int axis = 0; axis < 4; axis++)
        assert_near(in_world(node_of(id), ng_unit_axis(axis)),
                    ng_affine_point(&pose, from_gltf(ng_unit_axis(axis))), CLOSE);
}

static void assert_floor_is_textured(void)
{
    const json_t *world = find("nodes", "worldspawn_1");
    const json_t *positions = attribute_of(world, "POSITION");
    cr_assert(whole_in(positions, "count") == 24);
    for (size_t i = 0; i < 24; i++) {
        const ng_dvec corner = in_world(world, vector_of(positions, 3 * i));
        const json_t *uvs = attribute_of(world, "TEXCOORD_0");
        if (vector_of(attribute_of(world, "NORMAL"), 3 * i).y > 0.5)
            assert_near(ng_dv(float_of(uvs, 2 * i), float_of(uvs, 2 * i + 1), corner.z),
                        ng_dv((corner.x / 2 + 8) / 2, -corner.y / 2, 0), CLOSE);
    }
}

Test(glb, faces_have_their_textures_and_tools_are_left_out)
{
    open_map(WORLD(FLOOR CLIP) ENTITY("func_door", KEY("targetname", "caf\xE9") CUBE("0", "16"))
                 ENTITY("trigger_once", KEY("targetname", "trap") CUBE("32", "48")));
    editing_move(&e, (ng_id){NG_MAP_CREATOR, 2}, ng_dv(0, 0, 8), ng_dv(0, 0, 0));
    export_and_read(&files);
    assert_floor_is_textured();
    const json_t *png = first_of(json, "images");
    ng_image image = {0};
    cr_assert(count_of("materials") == 2 && count_of("images") == 1 &&
              ng_read_picture(
                  (ng_text){data_of(png), whole_in(follow(png, "bufferView", "bufferViews"), "byteLength")},
                  &image, &(ng_error){""}));
    cr_assert_arr_eq(image.pixels, stone, sizeof(stone));
    free(image.pixels);
    const json_t *door = find("nodes", "caf\u00E9");
    cr_assert_str_eq(text_in(json_object_get(door, "extras"), "classname"), "func_door");
    assert_near(bounds_of(door).low, ng_dv(0, 0, 8), CLOSE);
    assert_near(bounds_of(door).high, ng_dv(16, 32, 40), CLOSE);
    cr_assert(find("nodes", "trap") != NULL && attribute_of(find("nodes", "trap"), "POSITION") == NULL);
}

Test(glb, an_edited_brush_has_its_new_texture_in_the_same_place)
{
    open_map(WORLD(FLOOR));
    command((ng_id){NG_BRUSH_CREATOR, 1}, NG_ACTION_TEXTURE, "a");
    export_and_read(&files);
    cr_assert(count_of("materials") == 1 && find("materials", "a") != NULL);
    assert_floor_is_textured();
    assert_near(bounds_of(find("nodes", "worldspawn_1")).low, ng_dv(-256, -256, -16), CLOSE);
}

Test(glb, a_patch_is_one_sheet_and_a_deleted_brush_is_gone)
{
    open_map(WORLD(CUBE("0", "16") ARCH("stone")));
    editing_delete(&e, (ng_id){NG_BRUSH_CREATOR, 1});
    export_and_read(NULL);
    const json_t *world = find("nodes", "worldspawn_1");
    cr_assert(count_of("materials") == 1 &&
              json_is_true(json_object_get(find("materials", "stone"), "doubleSided")));
    cr_assert_eq(whole_in(attribute_of(world, "POSITION"), "count"),
                 (size_t)3 * ng_level_solid(e.level, 2)->hulls.count);
    assert_near(bounds_of(world).high, ng_dv(800, 64, 50), 1);
}

Test(glb, children_of_stretched_parents_and_of_moving_parts_have_their_very_poses)
{
    open_map(WORLD(FLOOR));
    const ng_id crates[] = {place("crate", ng_dv(0, 90, 50), ng_dv(10, 20, 30)),
                            place("crate", ng_dv(40, 9, 50), ng_dv(50, 0, 15)),
                            place("crate", ng_dv(80, 0, 70), ng_dv(0, 33, 0))};
    const ng_id door = place("door", ng_dv(-90, 0, 48), ng_dv(0, 0, 20));
    ng_prop opened = *ng_world_prop(e.world, door);
    opened.travel = 45 * NG_STEPS_PER_DEGREE;
    ng_world_put_prop(e.world, opened);
    attach(crates[0], crates[1], 0);
    attach(crates[1], crates[2], 0);
    attach(crates[2], door, kind_named(e.level, "door")->hulls.count - 1);
    command(crates[2], NG_ACTION_SET_SCALE, "0 3");
    export_and_read(&files);
    for (size_t i = 0; i < NG_COUNT(crates); i++) {
        assert_has_pose(crates[i]);
        cr_assert_eq(follow(node_of(crates[i]), "mesh", "meshes"), find("meshes", "crate"));
    }
    cr_assert_eq(parent_of(parent_of(node_of(crates[1]))), node_of(crates[2]));
    const json_t *leaf = parent_of(node_of(crates[2]));
    cr_assert_eq(parent_of(leaf), node_of(door));
    assert_near(in_world(leaf, ng_dv(0, 0, 0)),
                ng_point_vector(ng_control_gizmo_frame(e.level, &opened).pivot), 1.0 / 32);
}

/// Each joint is where the report has it, and takes a vertex where the editor does.
static void assert_posed(ng_id id, const json_t *skin)
{
    const ng_prop *prop = ng_world_prop(e.world, id);
    const ng_skeleton *skeleton = ng_prop_kind(e.level, prop)->skeleton;
    const ng_affine pose = ng_pose_affine(prop->pose);
    const json_t *joints = json_object_get(skin, "joints");
    const json_t *binds = follow(skin, "inverseBindMatrices", "accessors");
    const ng_dvec vertex = ng_dv(0.1, 0.2, 0.3);
    ng_bone_frames frames;
    ng_prop_bone_frames(e.level, &e.world->blobs, prop, &frames);
    cr_assert_eq(json_array_size(joints), skeleton->keys.count);
    for (size_t i = 0; i < json_array_size(joints); i++) {
        const json_t *joint = follow(json_array_get(joints, i), NULL, "nodes");
        const uint32_t bone = ng_skeleton_find_joint(skeleton, ng_text_of(text_in(joint, "name")));
        assert_near(in_world(joint, ng_dv(0, 0, 0)), ng_affine_point(&pose, frames.of[bone].to), CLOSE);
        ng_dvec bound = vector_of(binds, 16 * i + 12);
        for (size_t axis = 0; axis < 3; axis++)
            bound = ng_along(bound, vector_of(binds, 16 * i + 4 * axis), vertex.axis[axis]);
        const ng_affine motion = ng_bone_motion(skeleton, &frames, bone);
        assert_near(in_world(joint, bound),
                    ng_affine_point(&pose, ng_affine_point(&motion, from_gltf(vertex))), CLOSE);
    }
}

Test(glb, copies_of_a_model_share_a_mesh_and_have_their_own_poses_even_without_its_file)
{
    json_t *model = ng_figure_model();
    set_in_node(model, 0, "scale", "[0.5, 0.5, 0.5]");
    set_in_node(model, 1, "scale", "[1, 2, -3]");
    save_model(model, "props/figure.gltf");
    open_map(WORLD(FLOOR));
    const ng_id figures[] = {place("figure", ng_dv(0, 0, 50), ng_dv(0, 0, 30)),
                             place("figure", ng_dv(70, 0, 50), ng_dv(20, 0, 0))};
    const ng_id hat = place("box", ng_dv(0, 0, 90), ng_dv(0, 0, 0));
    const ng_skeleton *skeleton = kind_named(e.level, "figure")->skeleton;
    attach(hat, figures[0], skeleton->hull_bones.count - 1);
    command(figures[0], NG_ACTION_POSE_FRAME, "nod 1");
    command(figures[1], NG_ACTION_POSE_FRAME, "nod 2");
    command(figures[1], NG_ACTION_SET_SCALE, "2 1.5");
    for (int has_file = 0; has_file < 2; has_file++) {
        export_and_read(has_file ? &files : NULL);

        for (size_t i = 0; i < NG_COUNT(figures); i++) {
            char name[64];
            snprintf(name, sizeof(name), "mesh of %s", text_in(node_of(figures[i]), "name"));
            const json_t *skinned = find("nodes", name);
            cr_assert(follow(skinned, "mesh", "meshes") == find("meshes", "figure") &&
                      attribute_of(skinned, "WEIGHTS_0") != NULL);
            assert_posed(figures[i], follow(skinned, "skin", "skins"));
        }
        assert_has_pose(hat);
        const json_t *above = parent_of(node_of(hat));
        cr_assert_str_eq(
            text_in(strstr(text_in(above, "name"), "base of") != NULL ? parent_of(above) : above, "name"),
            skeleton->bones.items[skeleton->hull_bones.items[skeleton->hull_bones.count - 1]].name.text);
    }
}

Test(glb, only_an_untouched_export_of_the_same_map_is_replaced)
{
    open_map(WORLD(FLOOR));
    export_and_read(&files);
    editing_place(&e, "crate");
    cr_assert_str_empty(save("a.glb", &files).message);
    bytes.items[bytes.count - 1] ^= 1;
    write_bytes("changed.glb", bytes.items, bytes.count);
    assert_mentions(save("changed.glb", &files).message, "has been changed since");
    write_text("other.GLB", "glTF of somebody else");
    assert_mentions(save("other.GLB", &files).message, "is not an export of this map");
    copy_file("a.glb", "props/figure.glb");
    copy_file("a.glb", "figure.glb");
    assert_mentions(save("props/figure.glb", &files).message, "the model of a prop");
    cr_assert_str_empty(save("figure.glb", &files).message);
    assert_mentions(save("nowhere/a.glb", &files).message, "nowhere");
    e.level->title = (ng_name){"b.map"};
    assert_mentions(save("a.glb", &files).message, "an export of another map");
}

#define PLACES_FIGURE "player a\ngoto 130 70 100\ntool place figure\naim 0 0 0\nclick\n"
#define FOLDERS "--game", "game", "--props", "props"

Test(glb, every_program_writes_the_same_bytes)
{
    write_text("a.map", WORLD(FLOOR));
    write_text("a.scn", PLACES_FIGURE);
    write_text("idle.scn", "player b\nwait 1\n");
    assert_succeeds(
        ARGS(LAGSIM_PROGRAM, "a.scn", "--map", "a.map", FOLDERS, "--record", "a.ngr", "--export", "a.glb"),
        "");
    assert_succeeds(ARGS(LAGSIM_PROGRAM, "--replay", "a.ngr", FOLDERS, "--export", "replay.glb"), "");
    assert_same_file("a.glb", "replay.glb");
    server_process server = server_start("--map", "a.map", FOLDERS, "--world", "a.db");
    json_decref(bot_play(&server, PLACES_FIGURE, NULL, NULL));
    json_decref(ctl("export", "served.glb"));
    assert_same_file("a.glb", "served.glb");
#ifdef EDITOR_PROGRAM
    setenv("SDL_VIDEODRIVER", "offscreen", true);
    setenv("LSAN_OPTIONS", "detect_leaks=0", true); // graphics drivers leak
    assert_succeeds(ARGS(EDITOR_PROGRAM, "--connect", server.address, "--script", "idle.scn", "--size",
                         "64x64", "--export", "guest.glb"),
                    "");
    assert_same_file("a.glb", "guest.glb");
#endif
    server_stop(&server);
    json_decref(ctl("export", "stopped.glb", "--world", "a.db", FOLDERS));
    assert_same_file("a.glb", "stopped.glb");
}
