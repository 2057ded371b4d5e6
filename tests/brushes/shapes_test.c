// One brush's geometry, with no world: on seeded random brushes, cutting and carving keep the volume, and the
// edits that keep to the grid keep whole numbers.
#include "shared/base/hash.h"
#include "shared/brush/csg.h"
#include "shared/brush/faces_codec.h"
#include "shared/brush/primitives.h"
#include "shared/brush/reshape.h"
#include "tests/support/check.h"
#include "tools/lagsim/brush_audit.h"

static const ng_texturing valve = {NG_GAME_QUAKE, NG_TEXTURES_WITH_AXES};

static ng_dvec random_point(ng_random *random, double reach)
{
    ng_dvec point;
    for (int i = 0; i < 3; i++)
        point.axis[i] = floor(ng_random_range(random, -reach, reach));
    return point;
}

static ng_brush_faces primitive(ng_texturing rules, ng_primitive_shape shape, ng_dvec low, ng_dvec high)
{
    ng_brush_faces faces = {0};
    cr_assert(
        ng_primitive_faces(rules, &(ng_primitive){shape, {low, high}, 2, 8, ng_text_of("rock")}, &faces));
    return faces;
}

/// The hull of a few whole points; every other one is then turned off the grid.
static ng_brush_faces random_brush(ng_random *random)
{
    ng_brush_faces faces = primitive(valve, NG_PRIMITIVE_BOX, ng_dv(0, 0, 0), ng_dv(1, 1, 1));
    ng_dvec points[10];
    for (size_t i = 0; i < NG_COUNT(points); i++)
        points[i] = random_point(random, 128);
    cr_assert(ng_faces_wrap(valve, &faces, points, NG_COUNT(points)));
    const ng_affine turn =
        ng_affine_turn(points[0], ng_normalize(ng_dv(1, 2, 3)), ng_random_range(random, 0, 20));
    cr_assert(ng_random_bits(random) % 2 == 0 || ng_faces_transform(valve, &faces, &turn, true));
    return faces;
}

static double volume_of(const ng_brush_faces *faces)
{
    ng_hull *hull = ng_faces_hull(faces);
    const double volume = hull != NULL ? ng_hull_volume(hull) : 0;
    free(hull);
    return volume;
}

static double volume_of_pieces(const ng_brush_pieces *pieces)
{
    double volume = 0;
    NG_EACH (ng_brush_faces, piece, *pieces) {
        const size_t count = piece->count;
        cr_assert(ng_faces_make_solid(piece) && piece->count == count);
        volume += volume_of(piece);
    }
    return volume;
}

static double common_volume(const ng_brush_faces *a, const ng_brush_faces *b)
{
    ng_brush_faces both = ng_faces_copy(a);
    NG_EACH (const ng_brush_face, face, *b)
        NG_PUSH(both, *face);
    const double volume = volume_of(&both);
    free(both.items);
    return volume;
}

Test(brush_shapes, primitives_fill_their_boxes)
{
    static const struct {
        size_t faces;
        double volume;
    } expected[] = {{6, 128 * 64 * 32}, {5, 128 * 64 * 16}, {10, (128 * 64 - 2 * 37 * 19) * 32}};
    for (ng_primitive_shape shape = 0; shape <= NG_PRIMITIVE_CYLINDER; shape++) {
        ng_brush_faces faces = primitive(valve, shape, ng_dv(128, 0, 0), ng_dv(0, 64, 32));
        cr_assert_eq(faces.count, expected[shape].faces);
        cr_assert_float_eq(volume_of(&faces), expected[shape].volume, 1e-3);
        cr_assert(shape != NG_PRIMITIVE_WEDGE ||
                  ng_plane_through(ng_faces_nearest(&faces, ng_unit_axis(2))->points).normal.x > 0);
        free(faces.items);
    }
}

Test(brush_shapes, a_cut_keeps_the_volume)
{
    ng_random random = {1};
    size_t splits = 0;
    for (int i = 0; i < 300; i++) {
        ng_brush_faces faces = random_brush(&random);
        const ng_brush_face knife = {
            {random_point(&random, 64), random_point(&random, 64), random_point(&random, 64)}};
        ng_brush_pieces pieces = {0};
        if (ng_faces_split(&faces, &knife, &pieces)) {
            splits++;
            cr_assert_float_eq(volume_of_pieces(&pieces) / volume_of(&faces), 1, 1e-9, "brush %d", i);
            cr_assert_eq(common_volume(&pieces.items[0], &pieces.items[1]), 0);
        }
        ng_brush_pieces_free(&pieces);
        free(faces.items);
    }
    cr_assert_gt(splits, 250);
}

Test(brush_shapes, subtracting_takes_away_just_what_is_common)
{
    ng_random random = {2};
    size_t carved = 0;
    for (int i = 0; i < 100; i++) {
        ng_brush_pieces pieces = {0};
        NG_PUSH(pieces, random_brush(&random));
        ng_brush_faces cutter = random_brush(&random);
        const double whole = volume_of(&pieces.items[0]);
        const double expected = whole - common_volume(&pieces.items[0], &cutter);
        carved += ng_pieces_subtract(valve, &pieces, &cutter, i % 2 == 0);
        cr_assert_float_eq(volume_of_pieces(&pieces) / whole, expected / whole, 1e-6,
                           "brush %d lost %g of %g", i, expected - volume_of_pieces(&pieces), whole);
        NG_EACH (const ng_brush_faces, piece, pieces)
            cr_assert_lt(common_volume(piece, &cutter), 1e-6 * whole, "brush %d", i);
        ng_brush_pieces_free(&pieces);
        free(cutter.items);
    }
    cr_assert_gt(carved, 90);
}

Test(brush_shapes, hollowing_leaves_six_walls_that_do_not_overlap)
{
    ng_brush_faces faces = primitive(valve, NG_PRIMITIVE_BOX, ng_dv(0, 0, 0), ng_dv(256, 128, 96));
    ng_brush_pieces walls = {0};
    cr_assert(!ng_faces_hollow(valve, &faces, 48, &walls) && ng_faces_hollow(valve, &faces, 16, &walls));
    cr_assert_eq(walls.count, 6);
    cr_assert_float_eq(volume_of_pieces(&walls), 256 * 128 * 96 - 224 * 96 * 64, 1e-3);
    ng_brush_pieces_free(&walls);
    free(faces.items);
}

static void edit_on_grid(ng_random *random, ng_brush_faces *faces)
{
    const ng_dvec axis = ng_unit_axis((int)(ng_random_bits(random) % 3));
    const ng_dvec pivot = random_point(random, 16);
    const ng_affine affines[] = {ng_affine_move(pivot), ng_affine_turn(pivot, axis, 90),
                                 ng_affine_stretch(ng_scale(pivot, 0.5), axis, -1)};
    const size_t choice = ng_random_bits(random) % 4;
    if (choice < NG_COUNT(affines)) {
        cr_assert(ng_faces_transform(valve, faces, &affines[choice], true));
        return;
    }
    const size_t face = ng_random_bits(random) % faces->count;
    ng_brush_faces moved = ng_faces_copy(faces);
    const bool is_valid = ng_faces_move_face(
        &moved, face, ng_face_shift(ng_plane_through(faces->items[face].points).normal, pivot.x, true));
    free(is_valid ? faces->items : moved.items);
    *faces = is_valid ? moved : *faces;
}

Test(brush_shapes, a_thousand_edits_on_the_grid_keep_whole_numbers)
{
    ng_random random = {3};
    ng_brush_faces faces = primitive(valve, NG_PRIMITIVE_CYLINDER, ng_dv(0, 0, 0), ng_dv(200, 90, 70));
    for (int i = 0; i < 1000; i++) {
        edit_on_grid(&random, &faces);
        bool is_whole = true;
        NG_EACH (const ng_brush_face, face, faces)
            for (int j = 0; j < 3; j++)
                is_whole =
                    is_whole && ng_is_within(ng_sub(face->points[j], ng_whole_units(face->points[j])), 0);
        cr_assert(is_whole, "edit %d", i);
    }
    free(faces.items);
}

Test(brush_shapes, texture_lock_keeps_each_point_of_a_face_on_its_texel)
{
    const ng_affine exact_in_any[] = {ng_affine_move(ng_dv(5, 7, 9)),
                                      ng_affine_turn(ng_dv(3, 1, 0), ng_unit_axis(2), 90),
                                      ng_affine_turn(ng_dv(3, 1, 0), ng_unit_axis(2), 30),
                                      ng_affine_stretch(ng_dv(9, 0, 0), ng_unit_axis(0), -1),
                                      ng_affine_stretch(ng_dv(9, 0, 0), ng_unit_axis(1), 1.5)};
    for (ng_texturing rules = {0}; rules.syntax <= NG_TEXTURES_WITH_MATRIX; rules.syntax++) {
        for (size_t i = 0; i < NG_COUNT(exact_in_any); i++) {
            ng_brush_faces before = primitive(rules, NG_PRIMITIVE_BOX, ng_dv(8, 16, 24), ng_dv(64, 96, 128));
            ng_brush_faces after = ng_faces_copy(&before);
            cr_assert(ng_faces_transform(rules, &after, &exact_in_any[i], true));
            for (size_t j = 0; j < 6 * before.count; j++) {
                const ng_dvec point = before.items[j / 6].points[j % 3];
                cr_assert_float_eq(
                    ng_alignment_coordinate(&after.items[j / 6].style.alignment, j % 2,
                                            ng_affine_point(&exact_in_any[i], point)),
                    ng_alignment_coordinate(&before.items[j / 6].style.alignment, j % 2, point), 1e-6);
            }
            free(before.items);
            free(after.items);
        }
    }
}

Test(brush_shapes, a_corner_can_be_raised_or_merged_but_not_pushed_inside)
{
    static const struct {
        ng_dvec shift;
        bool is_valid;
    } cases[] = {{{{0, 0, 32}}, true}, {{{0, 0, -64}}, true}, {{{-40, -40, -40}}, false}};
    for (size_t i = 0; i < NG_COUNT(cases); i++) {
        ng_brush_faces faces = primitive(valve, NG_PRIMITIVE_BOX, ng_dv(0, 0, 0), ng_dv(64, 64, 64));
        cr_assert_eq(ng_faces_move_corners(valve, &faces, &(ng_dvec){{64, 64, 64}}, 1, cases[i].shift),
                     cases[i].is_valid);
        cr_assert(i > 0 || fabs(volume_of(&faces) - (64 * 64 * 64 + 64 * 64 * 32 / 3.0)) < 1e-3);
        free(faces.items);
    }
}

Test(brush_shapes, faces_come_back_from_their_bytes_and_cut_bytes_are_refused)
{
    ng_random random = {4};
    for (int i = 0; i < 20; i++) {
        ng_brush_faces faces = random_brush(&random);
        ng_brush_faces read = {0};
        ng_bytes bytes = {0};
        ng_faces_encode(&faces, ng_dv(0, 0, 0), &bytes);
        cr_assert(!ng_faces_decode((ng_text){(char *)bytes.items, bytes.count - 1}, ng_dv(0, 0, 0), &read));
        cr_assert(ng_faces_decode((ng_text){(char *)bytes.items, bytes.count}, ng_dv(0, 0, 0), &read));
        cr_assert_eq(read.count, faces.count);
        for (size_t j = 0; j < faces.count; j++) {
            cr_assert_arr_eq(read.items[j].points, faces.items[j].points, sizeof(faces.items[j].points));
            cr_assert(ng_text_is(read.items[j].style.texture, "rock"));
        }
        free(bytes.items);
        free(read.items);
        free(faces.items);
    }
}

Test(brush_shapes, a_brush_whose_corners_all_but_coincide_is_closed_or_refused)
{
    ng_random random = {5};
    int refused = 0;
    for (int i = 0; i < 200; i++) {
        ng_brush_faces faces = random_brush(&random);
        NG_EACH (ng_brush_face, face, faces) {
            const ng_dvec shift =
                ng_scale(ng_plane_through(face->points).normal, ng_random_range(&random, 0, 1e-5));
            for (int j = 0; j < 3; j++)
                face->points[j] = ng_add(face->points[j], shift);
        }
        ng_hull *hull = ng_faces_trim(&faces);
        ng_error violation;
        refused += !ng_hull_is_sound(hull);
        CHECK(!ng_hull_is_sound(hull) || ng_audit_solid(&faces, &(ng_body){.hull = hull}, &violation),
              "brush %d: %s", i, violation.message);
        free(hull);
        free(faces.items);
    }
    cr_assert(refused > 10 && refused < 190, "%d", refused);
}
