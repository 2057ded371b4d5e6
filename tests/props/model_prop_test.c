// glTF models as props: their hulls, what they are exported as, and how they come back.
#include "shared/base/hash.h"
#include "shared/map/export/export.h"
#include "shared/map/level_format.h"
#include "shared/map/mesh_hulls.h"
#include "shared/map/parse/parse.h"
#include "tests/support/box_models.h"
#include "tests/support/check.h"
#include "tests/support/loading.h"
#include "tests/support/maps.h"
#include "tests/support/process.h"

#include <sys/stat.h>

#define BOX(x, y, z, X, Y, Z) \
    {                         \
        {{x, y, z}},          \
        {                     \
            {                 \
                X, Y, Z       \
            }                 \
        }                     \
    }
#define QUAKE_3 "// Game: Quake 3\n" WORLD("{\n" SLAB("base/stone 0 0 0 0.5 0.5 0 0 0\n") "}\n")

static const ng_bounds table[] = {BOX(-32, -24, 28, 32, 24, 32), BOX(-32, -24, 0, -28, -20, 28),
                                  BOX(28, -24, 0, 32, -20, 28), BOX(-32, 20, 0, -28, 24, 28),
                                  BOX(28, 20, 0, 32, 24, 28)};

static void set_up(void)
{
    enter_scratch_folder();
    mkdir("models", 0700);
    mkdir("models/home", 0700);
    write_box_model("models/home/desk", table, NG_COUNT(table), 0xFF0000);
}

TestSuite(model_prop, .timeout = TIME_LIMIT, .init = set_up, .fini = leave_scratch_folder);

static ng_level *open_map(const char *text)
{
    write_text("a.map", text);
    return load_level((ng_level_files){"a.map", .props = "models/home"}, NULL);
}

static bool holds(const ng_kind *kind, ng_dvec point, double margin)
{
    NG_EACH (ng_hull *const, hull, kind->hulls) {
        double height = -HUGE_VAL;
        for (uint32_t i = 0; i < (*hull)->side_count; i++)
            height = ng_max(height, ng_plane_height((*hull)->sides[i].plane, point));
        if (height <= margin)
            return true;
    }
    return false;
}

Test(model_prop, the_ghost_puts_a_lamp_on_a_table_and_a_seat_under_it)
{
    write_box_model("models/home/light", (const ng_bounds[]){BOX(-4, -4, 0, 4, 4, 20)}, 1, 0);
    write_box_model("models/home/seat",
                    (const ng_bounds[]){BOX(-8, -8, 0, 8, 8, 16), BOX(-8, -12, 0, 8, -8, 40)}, 2, 0);
    write_text("a.map", sample_maps[NG_QUAKE].text);
    write_text(
        "a.scn",
        "map a.map\nplayer a\ngoto 100 -20 90\ntool place desk\naim 100 100 0\nclick\n"
        "tool place light\naim 110 100 32\nclick\ngoto 100 0 20\ntool place seat\naim 100 84 0\nclick\n");
    json_t *report =
        run_json(ARGS(LAGSIM_PROGRAM, "a.scn", "--props", "models/home", "--rtt", "200", "--json"));
    const json_t *props = json_object_get(report, "props");
    const ng_dvec expected[] = {{{100, 100, 16}}, {{110, 100, 42}}, {{100, 84, 20}}};
    for (size_t i = 0; i < NG_COUNT(expected); i++) {
        ng_dvec at;
        json_unpack(json_array_get(props, json_array_size(props) - 3 + i), "{s[FFF]}", "position", &at.x,
                    &at.y, &at.z);
        // The seat's back stops at the table's edge, at 76, and the rest of it is under the top.
        const double leeway = i == 2 ? 3 : 0.25;
        cr_assert(ng_distance(at, expected[i]) < leeway, "%zu is at %g %g %g", i, at.x, at.y, at.z);
    }
    json_decref(report);
}

Test(model_prop, hulls_enclose_any_mesh_and_are_few)
{
    ng_random random = {.seed = 5};
    for (int round = 0; round < 20; round++) {
        ng_asset mesh = {0};
        const ng_dvec size =
            ng_dv(ng_random_range(&random, 1, 200), ng_random_range(&random, 1, 200), round % 5 * 20);
        for (uint32_t i = 0; i < 3 * (1 + 3 * (uint32_t)round); i++) {
            ng_vertex vertex = {0};
            for (int axis = 0; axis < 3; axis++)
                vertex.position[axis] = (float)ng_random_range(&random, -size.axis[axis], size.axis[axis]);
            NG_PUSH(mesh.vertices, vertex);
            NG_PUSH(mesh.corners, i);
        }
        ng_kind kind = {0};
        ng_kind_clear(&kind);
        ng_kind_add_mesh_hulls(&kind, &mesh, 0);
        cr_assert(kind.hulls.count > 0 && kind.hulls.count <= NG_MOST_MESH_HULLS);
        for (size_t i = 0; i < mesh.corners.count; i++) {
            const ng_dvec inner = ng_lerp(ng_asset_corner(&mesh, i), ng_asset_corner(&mesh, i - i % 3), 0.3);
            cr_assert(holds(&kind, ng_asset_corner(&mesh, i), 0.1) && holds(&kind, inner, 0.1), "round %d",
                      round);
        }
        ng_kind_clear(&kind);
        ng_asset_free(&mesh);
    }
}

Test(model_prop, a_damaged_model_costs_a_warning)
{
    write_text("models/home/broken.glb", "glTF and no more");
    ng_map_info info = {0};
    ng_level *level = load_level((ng_level_files){.props = "models/home"}, &info);
    cr_assert_eq(info.warnings.count, 1);
    assert_mentions(info.warnings.items[0], "broken.glb");
    cr_assert_eq(ng_level_find_kind(level, ng_text_of("broken")), NG_NO_KIND);
    cr_assert_not(holds(kind_named(level, "desk"), ng_dv(0, 0, 0), 0));
    ng_warnings_free(&info.warnings);
    ng_level_destroy(level);
}

/// Puts the desk there, or a copy of the map's own. The level goes through its bytes, as a guest's does.
static char *with_desk(const char *map, ng_pose pose, bool is_copy)
{
    ng_level *hosted = open_map(map);
    const ng_bytes bytes = ng_level_write(hosted);
    ng_level *level = ng_level_read(bytes.items, bytes.count);
    ng_world *world = ng_world_create(level);
    ng_prop desk = {{1, 1}, ng_level_find_kind(level, ng_text_of("desk"))};
    NG_EACH (const ng_prop, prop, level->initial_props) {
        ng_world_put_prop(world, *prop);
        desk = prop->kind == desk.kind ? *prop : desk;
    }
    desk.id = is_copy ? (ng_id){1, 2} : desk.id;
    desk.pose = pose;
    ng_world_put_prop(world, desk);
    ng_buffer out = {0};
    ng_export_map(world, &out);
    ng_world_destroy(world);
    ng_level_destroy(level);
    ng_level_destroy(hosted);
    free(bytes.items);
    return out.items;
}

/// The last one's pose.
static ng_pose read_desks(const char *map, size_t count)
{
    ng_level *level = open_map(map);
    ng_pose pose = {0};
    NG_EACH (const ng_prop, prop, level->initial_props) {
        const bool is_desk = prop->kind == ng_level_find_kind(level, ng_text_of("desk"));
        pose = is_desk ? prop->pose : pose;
        count -= is_desk;
    }
    cr_assert_eq(count, 0, "%s", map);
    ng_level_destroy(level);
    return pose;
}

static ng_pose pose_of(ng_dvec position, ng_dvec angles, ng_dvec scale)
{
    return (ng_pose){ng_point_from(position), ng_rotation_from_angles(angles), ng_growth_from(scale)};
}

Test(model_prop, each_game_gets_its_own_model_entity_or_brushes)
{
    const struct {
        const char *map, *keys;
    } games[] = {{sample_maps[NG_QUAKE].text, "\"classname\" \"func_detail\"\n"},
                 {QUAKE_3,
                  "\"model\" \"models/home/desk.gltf\"\n\"spawnflags\" \"2\"\n\"_netgizmo_kind\" \"desk\"\n"
                  "\"origin\" \"100 200 0\"\n\"angles\" \"0 120 0\"\n\"modelscale_vec\" \"64 64 64\"\n"},
                 {sample_maps[NG_DOOM_3].text,
                  "\"origin\" \"100 200 0\"\n\"rotation\" \"1.73205 1 0 -1 1.73205 0 0 0 2\"\n"},
                 {sample_maps[NG_VMF].text,
                  "\t\"classname\" \"prop_static\"\n\t\"model\" \"models/home/desk.mdl\"\n"}};
    const ng_pose poses[] = {pose_of(ng_dv(100, 200, 32), ng_dv(0, 0, 30), ng_dv(2, 2, 2)),
                             pose_of(ng_dv(-8, 3, 70), ng_dv(10, 20, 200), ng_dv(1, 1, 1)),
                             pose_of(ng_dv(64, 0, 16), ng_dv(0, 0, 90), ng_dv(1, 2, 1.5))};
    for (size_t i = 0; i < NG_COUNT(games); i++) {
        char *map = with_desk(games[i].map, poses[0], false);
        assert_mentions(map, games[i].keys);
        cr_assert(ng_pose_equal(read_desks(map, 1), poses[0]), "%s", map);
        for (size_t j = 0; j < 4; j++) {
            char *next = with_desk(map, poses[1 + j / 2], j % 2);
            cr_assert(ng_pose_equal(read_desks(next, 1 + j % 2), poses[1 + j / 2]), "%s", next);
            free(next);
        }
        free(map);
    }
}

Test(model_prop, it_follows_what_a_map_editor_does_to_its_entity)
{
    const ng_pose pose = read_desks(
        QUAKE_3 ENTITY("misc_model",
                       "\"_netgizmo_kind\" \"desk\"\n\"_netgizmo_pose\" \"0 0 16 0 0 0 1 1 1 1 0\"\n"
                       "\"origin\" \"10 20 30\"\n\"angle\" \"180\"\n\"modelscale\" \"16\"\n"),
        1);
    cr_assert(ng_pose_equal(pose, pose_of(ng_dv(10, 20, 38), ng_dv(0, 0, 90), ng_dv(0.5, 0.5, 0.5))));
}
