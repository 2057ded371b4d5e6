// A prefab's textures lie on its props as they do in its file.
#include "shared/map/export/export.h"
#include "shared/map/face_looks.h"
#include "shared/map/level_format.h"
#include "shared/map/parse/parse.h"
#include "tests/support/hosts.h"
#include "tests/support/loading.h"
#include "tests/support/prefabs.h"

#include <sys/stat.h>

HOSTING_SUITE(prefab_alignment);

#define CENTRE ng_dv(116, 8, 8)
#define VALVE_220_BOX MAP_BOX("0", "16", "oak [ 0.6 0.8 0.5 3 ] [ 0.3 -0.6 -1 5 ] 0 0.5 -2")
#define BRUSH_DEF_BOX \
    "{\nbrushDef\n" MAP_BOX("0", "16", "( ( 0.02 0.01 0.25 ) ( -0.01 0.03 0.5 ) ) oak 0 0 0") "}\n"
#define VMF_AXES KEY("uaxis", "[0.6 0.8 0.5 3] 0.5") KEY("vaxis", "[0.3 -0.6 -1 5] -2")

/// Turned by degrees round X, Y and Z, and scaled.
static ng_pose pose_of(ng_dvec angles, ng_dvec scale)
{
    return (ng_pose){ng_point_from(ng_dv(40.5, -70, 300)), ng_rotation_from_angles(angles),
                     ng_growth_from(scale)};
}

static ng_dvec placed_point(ng_pose pose, ng_dvec point)
{
    const ng_basis axes = ng_rotation_basis(pose.rotation);
    return ng_add(ng_point_vector(pose.position),
                  ng_to_world(&axes, ng_stretch(ng_sub(point, CENTRE), ng_growth_scale(pose.growth))));
}

/// Returns how many of the box's corners are on both faces.
static int compare_faces(const ng_map maps[2], const ng_face_looks looks[2], const size_t faces[2],
                         ng_pose pose)
{
    int shared = 0;
    for (int corner = 0; corner < 8; corner++) {
        const ng_dvec own = ng_bounds_corner(ng_bounds_around(CENTRE, ng_dv(16, 8, 8)), corner);
        shared += fabs(ng_plane_height(maps[0].faces.items[faces[0]].plane, own)) < 0.01 &&
                  fabs(ng_plane_height(maps[1].faces.items[faces[1]].plane, placed_point(pose, own))) < 0.01;
    }
    for (int i = 0; i < 16 && shared == 4; i++) {
        const ng_dvec own = ng_bounds_corner(ng_bounds_around(CENTRE, ng_dv(16, 8, 8)), i / 2);
        const ng_face_look *look = &looks[0].faces.items[faces[0]];
        const double wanted = ng_alignment_coordinate(&look->alignment, i % 2, own);
        const double got = ng_alignment_coordinate(&looks[1].faces.items[faces[1]].alignment, i % 2,
                                                   placed_point(pose, own));
        CHECK(fabs(ng_plane_height(maps[0].faces.items[faces[0]].plane, own)) > 0.01 ||
                  fabs(got - wanted) < (look->form == NG_ALIGNMENT_IN_TEXELS ? 0.02 : 2e-4),
              "face %zu has %g, not %g:\n%s", faces[0], got, wanted, maps[1].text.start);
    }
    return shared;
}

/// The prop is the export's last brush.
static void assert_aligned(const char *prefab, const ng_buffer *exported, ng_pose pose)
{
    ng_error error;
    ng_map maps[2];
    CHECK(ng_map_parse(&maps[0], "", ng_text_of(prefab), &error), "%s", error.message);
    CHECK(ng_map_parse(&maps[1], "", ng_buffer_text(exported), &error), "%s", error.message);
    ng_face_looks looks[] = {ng_face_looks_make(&maps[0]), ng_face_looks_make(&maps[1])};
    size_t compared = 0;
    for (size_t i = 0; i < 36; i++)
        compared += compare_faces(maps, looks, (size_t[]){i / 6, maps[1].faces.count - 1 - i % 6}, pose) == 4;
    cr_assert_eq(compared, 6);
    for (int i = 0; i < 2; i++) {
        ng_face_looks_free(&looks[i]);
        ng_map_free(&maps[i]);
    }
}

/// As a client is sent it.
static editing start_on(const char *map)
{
    ng_level *loaded = load_level((ng_level_files){map, .props = "props"}, NULL);
    const ng_bytes bytes = ng_level_write(loaded);
    ng_level *level = ng_level_read(bytes.items, bytes.count);
    cr_assert_not_null(level);
    free(bytes.items);
    ng_level_destroy(loaded);
    return editing_of(level);
}

static void export_at(editing *e, ng_id id, ng_pose pose, const char *prefab)
{
    ng_prop prop = *ng_world_prop(e->world, id);
    prop.pose = pose;
    ng_world_put_prop(e->world, prop);
    ng_buffer text = {0};
    ng_export_map(e->world, &text);
    assert_aligned(prefab, &text, pose);
    write_text("b.map", text.items);
    free(text.items);
    free(editing_finish(e));
}

/// It is exported at the first pose, and the export is opened and exported again at the second.
static void check(ng_dialect dialect, const char *prefab, ng_pose first, ng_pose second)
{
    mkdir("props", 0777);
    write_text("props/plinth.map", prefab);
    write_text("a.map", sample_maps[dialect].text);
    editing e = start_on("a.map");
    const uint32_t serial = (uint32_t)e.level->initial_props.count + 1;
    export_at(&e, editing_place(&e, "plinth"), first, prefab);
    e = start_on("b.map");
    cr_assert_eq(e.level->initial_props.count, serial);
    export_at(&e, fixture_id(serial), second, prefab);
}

static void check_any_way_up(ng_dialect dialect, const char *prefab)
{
    check(dialect, prefab, pose_of(ng_dv(10, 25, 70), ng_dv(2, 0.5, 3)),
          pose_of(ng_dv(90, 0, 200), ng_dv(1, 4, 0.75)));
}

Test(prefab_alignment, classic_numbers_follow_wherever_they_need_no_shear)
{
    check(NG_QUAKE, WORLD(MAP_BOX("0", "16", "oak 3 5 0 0.5 -2")), pose_of(ng_dv(0, 0, 30), ng_dv(2, 0.5, 3)),
          pose_of(ng_dv(0, 0, 200), ng_dv(1, 4, 0.75)));
    check(NG_QUAKE, WORLD(MAP_BOX("0", "16", "oak 3 5 20 0.5 -2")), pose_of(ng_dv(90, 0, 90), ng_dv(2, 2, 2)),
          pose_of(ng_dv(0, 0, 180), ng_dv(1, 1, 1)));
}

Test(prefab_alignment, valve_220_axes_follow)
{
    check_any_way_up(NG_VALVE_220, WORLD(VALVE_220_BOX));
}

Test(prefab_alignment, classic_numbers_become_axes)
{
    check_any_way_up(NG_VALVE_220, WORLD(MAP_BOX("0", "16", "oak 3 5 20 0.5 -2")));
}

Test(prefab_alignment, a_matrix_follows_in_quake_3_and_doom_3)
{
    check_any_way_up(NG_QUAKE_3_BRUSHDEF, WORLD(BRUSH_DEF_BOX));
    check_any_way_up(NG_DOOM_3, WORLD(BRUSH_DEF_BOX));
}

Test(prefab_alignment, a_vmfs_axes_follow)
{
    check_any_way_up(NG_VMF, VMF(VMF_BOX("0", "16", VMF_AXES), ""));
}
