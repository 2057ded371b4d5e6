// The rules by which single brushes merge, as docs/carry-over.md has them.
#include "shared/sim/keys/entity_list.h"
#include "shared/sim/keys/point_entity.h"
#include "tests/support/brush_edits.h"
#include "tests/support/check.h"
#include "tests/support/maps.h"
#include "tests/support/merging.h"

SUITE(brush_merge);

/// From x to `end`, and from 0 to 32 in y and z.
#define BOX_WITH(x, end, rest)                                                                               \
    "{\n( 0 0 32 ) ( 0 1 32 ) ( 1 0 32 ) " rest "( 0 0 0 ) ( 1 0 0 ) ( 0 1 0 ) " rest "( " #x " 0 0 ) ( " #x \
    " 1 0 ) ( " #x " 0 1 ) " rest "( " #end " 0 0 ) ( " #end " 0 1 ) ( " #end " 1 0 ) " rest                 \
    "( 0 0 0 ) ( 0 0 1 ) ( 1 0 0 ) " rest "( 0 32 0 ) ( 1 32 0 ) ( 0 32 1 ) " rest "}\n"
#define BOX(x, end, texture) BOX_WITH(x, end, #texture " 0 0 0 1 1\n")
#define A BOX(0, 32, a)
#define B BOX(100, 132, b)
#define C BOX(200, 232, c)
#define DOOR(body) ENTITY("func_door", body)

static int compare_lines(const void *a, const void *b)
{
    const long x[] = {strtol(a, NULL, 10), strtol(b, NULL, 10)};
    return x[0] != x[1] ? (x[0] > x[1]) - (x[0] < x[1]) : strcmp(a, b);
}

/// Such as "0..32 a func_door k=1", with " ghost" if it stops nothing.
static ng_name describe(const ng_world *world, const ng_prop *brush)
{
    const ng_bounds bounds = ng_world_prop_bounds(world, brush);
    const ng_prop *entity = ng_world_entity_of(world, brush);
    ng_brush_faces faces = {0};
    const ng_text texture = ng_brush_read(world->level, &world->blobs, brush, &faces)
                                ? faces.items[0].style.texture
                                : ng_text_of("curve");
    ng_buffer text = {0};
    ng_buffer_print(&text, "%ld..%ld %.*s", lround(bounds.low.x), lround(bounds.high.x), (int)texture.length,
                    texture.start);
    CHECK(entity != NULL || !ng_id_is_set(brush->parent), "%s has lost its entity", text.items);
    if (entity != NULL) {
        const ng_point_entity of_keys = ng_point_entity_of(world->level, &world->blobs, entity);
        ng_key_list keys = ng_point_entity_keys(&of_keys);
        NG_EACH (const ng_map_key, key, keys.keys) {
            if (key->value.start != NULL && (key->name.length == 1 || ng_text_is(key->name, "classname")))
                ng_buffer_print(&text, key->name.length == 1 ? " %.1s=%.*s" : " %.0s%.*s", key->name.start,
                                (int)key->value.length, key->value.start);
        }
        ng_key_list_free(&keys);
    }
    ng_buffer_add(&text,
                  ng_text_of(ng_world_brush_shape(world, brush).matter == NG_MATTER_TRIGGER ? " ghost" : ""));
    const ng_name line = ng_name_from(ng_buffer_text(&text));
    free(text.items);
    free(faces.items);
    return line;
}

static void check_has_brushes(void *context, const ng_prop *entity)
{
    const ng_world *world = context;
    ng_id_array members = {0};
    ng_world_members(world, entity->id, &members);
    CHECK(members.count > 0 || ng_prop_kind(world->level, entity)->freedom == NG_FIXED, "an entity is empty");
    free(members.items);
}

/// From west to east.
static void expect_in(const ng_world *world, const char *wanted)
{
    const ng_id_array brushes = all_brushes(world);
    NG_ARRAY(ng_name) lines = {0};
    NG_EACH (const ng_id, id, brushes)
        NG_PUSH(lines, describe(world, ng_world_prop(world, *id)));
    NG_SORT(lines, compare_lines);
    ng_buffer text = {0};
    NG_EACH (const ng_name, line, lines)
        ng_buffer_print(&text, line > lines.items ? ", %s" : "%s", line->text);
    cr_assert_str_eq(text.count > 0 ? text.items : "", wanted);
    ng_world_visit_brush_entities(world, check_has_brushes, (void *)world);
    free(text.items);
    free(lines.items);
    free(brushes.items);
}

static void expect_conflicts(const merging *m, const char *wanted)
{
    ng_buffer text = {0};
    NG_EACH (const ng_conflict, conflict, m->carried.conflicts) {
        char *line = ng_conflict_describe(conflict);
        ng_buffer_print(&text, "%s\n", line);
        free(line);
    }
    cr_assert_str_eq(text.count > 0 ? text.items : "", wanted);
    free(text.items);
}

/// As TrenchBroom would have saved the map.
static void reload(merging *m, const char *map)
{
    char *resaved = resaved_map(map);
    merging_reload(m, "a.map", resaved);
    free(resaved);
}

static void expect_merged(merging *m, const char *map, const char *brushes)
{
    reload(m, map);
    expect_in(m->e.world, brushes);
    expect_conflicts(m, "");
}

static void expect_our_side(merging *m, const char *brushes)
{
    ng_world *world = merging_our_side(m);
    expect_in(world, brushes);
    ng_world_destroy(world);
}

/// The first that reaches that x.
static const ng_prop *brush_at(const merging *m, double x)
{
    ng_id_array found = {0};
    ng_world_brushes_in(m->e.world, (ng_bounds){ng_dv(x, -999, -999), ng_dv(x, 999, 999)}, &found);
    CHECK(found.count > 0, "there is no brush at %g", x);
    NG_SORT(found, ng_id_compare);
    const ng_prop *brush = ng_world_prop(m->e.world, found.items[0]);
    free(found.items);
    return brush;
}

static merging *on(merging *m, double x)
{
    editing_select(&m->e, (ng_ids){&brush_at(m, x)->id, 1});
    return m;
}

static merging *on_entity(merging *m, double x)
{
    editing_select(&m->e, (ng_ids){&brush_at(m, x)->parent, 1});
    return m;
}

static merging *done(merging *m, ng_refusal refusal)
{
    cr_assert_eq(refusal, NG_REFUSED_NOTHING, "%d", refusal);
    merging_log(m);
    return m;
}

static merging *run(merging *m, ng_action_type type, const char *words)
{
    return done(m, editing_command(&m->e, type, "%s", words));
}

static merging *draw(merging *m, int x, int end, const char *texture)
{
    return done(m, editing_command(&m->e, NG_ACTION_ADD_BRUSH, "0 2 4 %d 0 0 %d 32 32 %s", x, end, texture));
}

static void cut_at(merging *m, int x)
{
    done(m, editing_command(&on(m, x)->e, NG_ACTION_CUT, "%d 0 0 %d 0 8 %d 8 0", x, x, x));
}

static merging *move_to(merging *m, int middle)
{
    return done(m, editing_command(&m->e, NG_ACTION_SET_POSITION, "0 %d", middle));
}

static void drag_east_face(merging *m, double x, double to)
{
    const ng_brush_drag drag = {NG_GRAB_FACE, .affine = ng_affine_move(ng_dv(to - x, 0, 0)),
                                .plane = {ng_dv(1, 0, 0), x}};
    done(m, editing_drag(&on(m, x - 1)->e, &drag));
}

static void undo(merging *m, int steps)
{
    for (int i = 0; i < steps; i++)
        run(m, NG_ACTION_UNDO, "");
}

Test(brush_merge, each_side_keeps_what_only_it_has_done_and_ours_can_be_undone)
{
    merging m = merging_start(WORLD(A B C BOX(300, 332, d) BOX(400, 432, e) BOX(500, 532, f)));
    drag_east_face(&m, 32, 48);
    cut_at(&m, 116);
    run(on(&m, 216), NG_ACTION_DELETE, "");
    draw(&m, 600, 632, "ours");
    move_to(run(on(&m, 516), NG_ACTION_DUPLICATE, ""), 816);
    expect_merged(&m, WORLD(BOX(700, 732, theirs) BOX(300, 364, d) C B A),
                  "0..48 a, 100..116 b, 116..132 b, 300..364 d, 600..632 ours, 700..732 theirs, 800..832 f");
    cr_assert(m.carried.counts.kept == 0 && m.carried.counts.brushes.kept == 6);
    undo(&m, 4);
    expect_in(m.e.world, "0..48 a, 100..116 b, 116..132 b, 200..232 c, 300..364 d, 700..732 theirs");
    undo(&m, 2);
    cr_assert_eq(m.e.world->props.count, 0);
    merging_free(&m);
}

Test(brush_merge, an_edited_face_keeps_its_line_in_a_file_whose_faces_are_reordered)
{
    merging m = merging_start(WORLD(A));
    drag_east_face(&m, 32, 48);
    run(&m, NG_ACTION_SET_ROTATION, "2 90");
    reload(&m, WORLD(B A));
    ng_brush_faces faces = {0};
    cr_assert(ng_brush_read(m.e.level, &m.e.world->blobs,
                            ng_world_prop(m.e.world, (ng_id){NG_BRUSH_CREATOR, 2}), &faces));
    for (uint32_t i = 0; i < faces.count; i++)
        cr_assert_eq(faces.items[i].source, i > 0 ? i : 6);
    free(faces.items);
    merging_free(&m);
}

Test(brush_merge, what_was_exported_is_not_doubled_and_later_work_on_it_stays)
{
    merging m = merging_start(WORLD(A B));
    draw(&m, 200, 232, "c");
    cut_at(&m, 16);
    draw(&m, 300, 332, "d");
    char *exported = merging_export(&m);
    drag_east_face(&m, 232, 240);
    run(on(&m, 316), NG_ACTION_DELETE, "");
    run(on(&m, 4), NG_ACTION_TEXTURE, "z");
    draw(&m, 400, 432, "e");
    expect_merged(&m, exported, "0..16 z, 16..32 a, 100..132 b, 200..240 c, 400..432 e");
    undo(&m, 4);
    cr_assert_eq(m.e.world->props.count, 0);
    undo(&m, 3);
    expect_in(m.e.world, "0..32 a, 100..132 b");
    free(exported);
    merging_free(&m);
}

Test(brush_merge, what_was_exported_and_then_changed_or_deleted_follows_the_file)
{
    merging m = merging_start(WORLD(A));
    draw(&m, 100, 132, "b");
    draw(&m, 200, 232, "c");
    draw(&m, 300, 332, "d");
    cut_at(&m, 316);
    draw(&m, 400, 440, "e");
    draw(&m, 500, 532, "f");
    draw(&m, 600, 632, "later");
    expect_merged(&m, WORLD(A C BOX(316, 332, d) BOX(800, 840, e) BOX(500, 564, f)),
                  "0..32 a, 200..232 c, 316..332 d, 500..564 f, 600..632 later, 800..840 e");
    cr_assert_eq(m.carried.counts.brushes.removed, 2);
    merging_free(&m);
}

Test(brush_merge, either_piece_of_the_last_cut_may_be_deleted_from_its_export)
{
    const char *const files[][2] = {{WORLD(A BOX(100, 116, b)), "0..32 a, 100..116 b"},
                                    {WORLD(A BOX(116, 132, b)), "0..32 a, 116..132 b"}};
    for (size_t i = 0; i < NG_COUNT(files); i++) {
        merging m = merging_start(WORLD(A));
        cut_at(draw(&m, 100, 132, "b"), 116);
        expect_merged(&m, files[i][0], files[i][1]);
        merging_free(&m);
    }
}

Test(brush_merge, the_same_change_on_both_sides_does_not_make_the_file_an_export)
{
    merging m = merging_start(WORLD(A B C));
    draw(&m, 300, 332, "d");
    run(on(&m, 116), NG_ACTION_DELETE, "");
    run(on(&m, 216), NG_ACTION_DELETE, "");
    expect_merged(&m, WORLD(A), "0..32 a, 300..332 d");
    draw(&m, 400, 432, "e");
    draw(&m, 500, 532, "f");
    draw(&m, 600, 632, "pasted");
    expect_merged(&m, WORLD(A BOX(600, 632, pasted) BOX(700, 732, f)),
                  "0..32 a, 300..332 d, 400..432 e, 500..532 f, 600..632 pasted, 700..732 f");
    merging_free(&m);
}

Test(brush_merge, the_props_of_an_export_tell_which_brushes_it_had)
{
    merging m = merging_start(WORLD(A));
    draw(&m, 100, 132, "b");
    editing_place(&m.e, "crate");
    merging_log(&m);
    merging theirs = merging_start(WORLD(A));
    editing_place(&theirs.e, "crate");
    char *exported = merging_export(&theirs);
    draw(&m, 200, 232, "later");
    expect_merged(&m, exported, "0..32 a, 200..232 later");
    free(exported);
    merging_free(&theirs);
    merging_free(&m);
}

Test(brush_merge, a_map_from_before_the_last_export_loses_nothing)
{
    merging m = merging_start(WORLD(A B));
    draw(&m, 200, 232, "c");
    run(on(&m, 116), NG_ACTION_DELETE, "");
    merging_reload(&m, "export.map", WORLD(A C));
    expect_merged(&m, WORLD(A B), "0..32 a, 200..232 c");
    merging_free(&m);
}

Test(brush_merge, where_both_changed_one_the_file_wins_and_the_checkpoint_has_ours)
{
    merging m = merging_start(WORLD(A B C BOX(300, 332, d) BOX(400, 432, e)));
    drag_east_face(&m, 32, 48);
    move_to(on(&m, 116), 132);
    run(on(&m, 216), NG_ACTION_DELETE, "");
    run(on(&m, 316), NG_ACTION_TEXTURE, "z");
    reload(&m, WORLD(BOX(0, 64, a) BOX(132, 164, b) BOX(200, 232, y) BOX(400, 464, e)));
    cr_assert_eq(m.e.world->props.count, 0);
    expect_conflicts(&m, "brush at 24 16 16: the file's change replaces ana's change\n"
                         "brush at 132 16 16, position: the file's 148 16 16 replaces ana's 132 16 16\n"
                         "brush at 216 16 16: the file's change replaces ana's removal\n"
                         "brush at 316 16 16: the file's removal replaces ana's change\n");
    cr_assert(m.carried.counts.dropped == 0 && m.carried.counts.brushes.dropped == 4);
    expect_our_side(&m, "0..48 a, 116..148 b, 300..332 z, 400..464 e");
    cr_assert_eq(editing_act(&m.e, NG_ACTION_UNDO), NG_REFUSED_UNDO_CONFLICT);
    merging_free(&m);
}

Test(brush_merge, the_pieces_of_a_brush_go_with_it)
{
    merging m = merging_start(WORLD(A B));
    cut_at(&m, 16);
    cut_at(&m, 116);
    reload(&m, WORLD(BOX(0, 32, y) B));
    expect_in(m.e.world, "0..32 y, 100..116 b, 116..132 b");
    cr_assert_eq(m.carried.conflicts.count, 2);
    expect_our_side(&m, "0..16 a, 16..32 a, 100..116 b, 116..132 b");
    merging_free(&m);
}

Test(brush_merge, a_shift_of_a_texture_in_the_file_is_a_change)
{
    merging m = merging_start(WORLD(A));
    move_to(on(&m, 16), 116);
    reload(&m, WORLD(BOX_WITH(0, 32, "a 1 0 0 1 1\n")));
    expect_in(m.e.world, "0..32 a");
    cr_assert_eq(m.carried.conflicts.count, 1);
    merging_free(&m);
}

Test(brush_merge, exact_copies_in_one_place_pair_one_to_one)
{
    merging m = merging_start(WORLD(A A B) DOOR(KEY("k", "1") C) DOOR(KEY("k", "2") C));
    run(on(&m, 16), NG_ACTION_DELETE, "");
    run(on(&m, 116), NG_ACTION_DUPLICATE, "");
    move_to(on(&m, 116), 416);
    move_to(on_entity(&m, 216), 516);
    const char *wanted =
        "0..32 a, 100..132 b, 200..232 c func_door k=2, 400..432 b, 500..532 c func_door k=1";
    expect_merged(&m, WORLD(B A A) DOOR(KEY("k", "2") C) DOOR(KEY("k", "1") C), wanted);
    expect_merged(&m, WORLD(B A) DOOR(KEY("k", "2") C) DOOR(KEY("k", "1") C), wanted);
    merging_free(&m);
}

Test(brush_merge, so_do_two_that_a_mirror_has_swapped)
{
    merging m = merging_start(WORLD(A BOX(100, 132, a)));
    editing_select(&m.e, (ng_ids){(const ng_id[]){brush_at(&m, 16)->id, brush_at(&m, 116)->id}, 2});
    run(&m, NG_ACTION_MIRROR, "0");
    char *exported = merging_export(&m);
    drag_east_face(&m, 32, 48);
    expect_merged(&m, exported, "0..48 a, 100..132 a");
    free(exported);
    merging_free(&m);
}

Test(brush_merge, one_that_is_changed_past_knowing_is_known_by_its_neighbours)
{
    merging m = merging_start(WORLD(A B C));
    run(on(&m, 116), NG_ACTION_TEXTURE, "z");
    reload(&m, WORLD(A BOX(500, 600, b) C));
    expect_our_side(&m, "0..32 a, 100..132 z, 200..232 c");
    merging_free(&m);
}

#define SIDE(plane, material) VMF_SIDE(plane, material, "")
#define VMF_BOX(id, x, end, material)                                                                      \
    "solid\n{\n" KEY("id", #id) SIDE("(0 0 32) (0 1 32) (1 0 32)", material)                               \
        SIDE("(0 0 0) (1 0 0) (0 1 0)", material) SIDE("(" #x " 0 0) (" #x " 1 0) (" #x " 0 1)", material) \
            SIDE("(" #end " 0 0) (" #end " 0 1) (" #end " 1 0)", material)                                 \
                SIDE("(0 0 0) (0 0 1) (1 0 0)", material) SIDE("(0 32 0) (1 32 0) (0 32 1)", material) "}\n"

Test(brush_merge, or_by_its_id_in_a_vmf_unless_those_are_renumbered)
{
    merging m = merging_start(VMF(VMF_BOX(2, 0, 32, "a") VMF_BOX(3, 100, 132, "b"), ""));
    run(on(&m, 116), NG_ACTION_TEXTURE, "z");
    drag_east_face(&m, 32, 48);
    merging_reload(&m, "a.vmf", VMF(VMF_BOX(3, 500, 600, "y") VMF_BOX(2, 0, 32, "A"), ""));
    expect_in(m.e.world, "0..48 a, 500..600 y");
    expect_our_side(&m, "0..48 a, 100..132 z");
    run(on(&m, 516), NG_ACTION_TEXTURE, "z");
    merging_reload(&m, "a.vmf",
                   VMF(VMF_BOX(2, 0, 32, "A") VMF_BOX(3, 700, 732, "x") VMF_BOX(4, 500, 600, "y"), ""));
    expect_in(m.e.world, "0..48 a, 500..600 z, 700..732 x");
    expect_conflicts(&m, "");
    merging_free(&m);
}

Test(brush_merge, a_brushs_entity_and_its_shape_merge_separately)
{
    merging m = merging_start(WORLD(A B));
    run(on(&m, 16), NG_ACTION_MAKE, "trigger_once");
    drag_east_face(&m, 132, 140);
    expect_merged(&m, WORLD(BOX(0, 64, a)) ENTITY("trigger_hurt", B),
                  "0..64 a trigger_once ghost, 100..140 b trigger_hurt ghost");
    undo(&m, 2);
    expect_in(m.e.world, "0..64 a, 100..132 b trigger_hurt ghost");
    merging_free(&m);
}

Test(brush_merge, where_both_gave_it_an_entity_the_file_wins)
{
    merging m = merging_start(WORLD(A B));
    run(run(on(&m, 16), NG_ACTION_MAKE, "func_wall"), NG_ACTION_SET, "k 1");
    run(run(on(&m, 116), NG_ACTION_MAKE, "func_wall"), NG_ACTION_SET, "k 1");
    reload(&m, WORLD("") DOOR(A) ENTITY("func_wall", KEY("j", "2") B));
    expect_in(m.e.world, "0..32 a func_door k=1, 100..132 b func_wall j=2 k=1");
    expect_conflicts(
        &m,
        "func_wall at 16 16 16, key \"classname\": the file's \"func_door\" replaces ana's \"func_wall\"\n");
    expect_our_side(&m, "0..32 a func_wall k=1, 100..132 b func_wall j=2 k=1");
    merging_free(&m);
}

Test(brush_merge, and_where_both_moved_it_to_another)
{
    merging m = merging_start(WORLD("") DOOR(A B) ENTITY("func_wall", C));
    run(on(&m, 16), NG_ACTION_MAKE, "worldspawn");
    reload(&m, WORLD("") DOOR(B) ENTITY("func_wall", C A));
    expect_conflicts(&m, "brush at 16 16 16, entity: the file's func_wall replaces ana's worldspawn\n");
    cr_assert_eq(m.e.world->props.count, 0);
    expect_our_side(&m, "0..32 a, 100..132 b func_door, 200..232 c func_wall");
    merging_free(&m);
}

Test(brush_merge, an_exported_entity_becomes_the_maps_own_and_its_keys_merge)
{
    merging m = merging_start(WORLD(A B));
    run(run(on(&m, 16), NG_ACTION_MAKE, "func_door"), NG_ACTION_SET, "k 1");
    move_to(run(&m, NG_ACTION_DUPLICATE, ""), 216);
    run(on_entity(&m, 216), NG_ACTION_SET, "k 2");
    expect_merged(&m,
                  WORLD(B) DOOR(KEY("k", "1") KEY("j", "3") A)
                      DOOR(KEY("k", "1") KEY("j", "4") BOX_WITH(200, 232, "a -200 0 0 1 1\n")),
                  "0..32 a func_door k=1 j=3, 100..132 b, 200..232 a func_door k=2 j=4");
    cr_assert_eq(m.e.world->props.count, 1);
    merging_free(&m);
}

Test(brush_merge, a_brush_that_was_added_to_an_entity_stays_in_it_or_outlives_it)
{
    merging m = merging_start(WORLD("") DOOR(A) ENTITY("func_wall", B));
    move_to(run(on(&m, 16), NG_ACTION_DUPLICATE, ""), 316);
    move_to(run(on(&m, 116), NG_ACTION_DUPLICATE, ""), 416);
    run(on_entity(&m, 16), NG_ACTION_SET, "classname trigger_once");
    reload(&m, WORLD("") DOOR(KEY("k", "1") C A));
    expect_in(m.e.world, "0..32 a trigger_once k=1 ghost, 200..232 c trigger_once k=1 ghost, "
                         "300..332 a trigger_once k=1 ghost, 400..432 b");
    expect_conflicts(&m, "func_wall at 116 16 16: the file's removal replaces ana's change\n");
    expect_our_side(
        &m, "0..32 a trigger_once k=1 ghost, 100..132 b func_wall, 200..232 c trigger_once k=1 ghost, "
            "300..332 a trigger_once k=1 ghost, 400..432 b func_wall");
    merging_free(&m);
}

Test(brush_merge, an_entity_goes_with_its_last_brush_and_comes_back_with_a_new_one)
{
    merging m = merging_start(WORLD("") DOOR(A B) ENTITY("func_wall", C));
    run(on(&m, 16), NG_ACTION_DELETE, "");
    run(on_entity(&m, 216), NG_ACTION_DELETE, "");
    reload(&m, WORLD("") DOOR(A) ENTITY("func_wall", C BOX(300, 332, d)));
    expect_in(m.e.world, "200..232 c func_wall, 300..332 d func_wall");
    expect_conflicts(&m, "func_wall at 216 16 16: the file's change replaces ana's removal\n");
    expect_our_side(&m, "");
    merging_free(&m);
}

Test(brush_merge, an_entitys_origin_is_moved_once)
{
    merging m = merging_start(WORLD("") DOOR(KEY("origin", "8 8 8") A));
    move_to(on_entity(&m, 16), 116);
    char *exported = merging_export(&m);
    move_to(&m, 216);
    expect_merged(&m, exported, "200..232 a func_door");
    free(exported);
    exported = merging_export(&m);
    assert_mentions(exported, KEY("origin", "208 8 8"));
    free(exported);
    merging_free(&m);
}

#define Q3_BOX BOX_WITH(0, 32, "base/a 0 0 0 0.5 0.5 0 4 0\n")

Test(brush_merge, a_patch_is_moved_turned_and_copied_and_its_copy_outlives_it)
{
    merging m = merging_start(WORLD(Q3_BOX ARCH("base/arch")));
    move_to(run(on(&m, 700), NG_ACTION_DUPLICATE, ""), 1000);
    run(&m, NG_ACTION_SET_ROTATION, "2 90");
    move_to(on(&m, 700), 400);
    expect_merged(&m, WORLD("") DOOR(Q3_BOX) ENTITY("func_group", ARCH("base/arch")),
                  "0..32 base/a func_door, 300..500 curve, 936..1064 curve");
    reload(&m, WORLD(Q3_BOX ARCH("base/other")));
    expect_in(m.e.world, "0..32 base/a, 600..800 curve, 936..1064 curve");
    expect_our_side(&m, "0..32 base/a, 300..500 curve, 936..1064 curve");
    expect_merged(&m, WORLD(Q3_BOX), "0..32 base/a, 936..1064 curve");
    char *exported = merging_export(&m);
    assert_mentions(exported, "base/arch");
    free(exported);
    merging_free(&m);
}

Test(brush_merge, in_another_dialect_only_what_it_cannot_hold_is_lost)
{
    merging m = merging_start(WORLD(ARCH("base/arch")) DOOR(KEY("k", "1") Q3_BOX));
    move_to(run(on(&m, 700), NG_ACTION_DUPLICATE, ""), 1000);
    move_to(run(on_entity(&m, 16), NG_ACTION_DUPLICATE, ""), 116);
    draw(&m, 200, 232, "base/c");
    merging_reload(&m, "a.vmf", VMF(VMF_BOX(2, 300, 332, "d"), ""));
    const char *wanted = "100..132 base/a func_door k=1, 200..232 base/c, 300..332 d";
    expect_in(m.e.world, wanted);
    expect_conflicts(&m, "brush at 1000 0 25: the file's removal replaces ana's change\n");
    char *exported = merging_export(&m);
    merging again = merging_start(exported);
    expect_in(again.e.world, wanted);
    free(exported);
    merging_free(&again);
    merging_free(&m);
}

Test(brush_merge, a_prop_is_in_a_new_wall_only_where_the_merged_brushes_are)
{
    merging m = merging_start(WORLD(A));
    move_to(on(&m, 16), 116);
    const ng_id crate = editing_place(&m.e, "crate");
    editing_move(&m.e, crate, ng_dv(216, 16, 16), ng_dv(0, 0, 0));
    merging_log(&m);
    reload(&m, WORLD(A B));
    cr_assert_eq(m.carried.in_walls.count, 0);
    run(on(&m, 16 + 100), NG_ACTION_DELETE, "");
    draw(&m, 190, 240, "c");
    reload(&m, WORLD(A B BOX(190, 240, c)));
    cr_assert_eq(m.carried.in_walls.count, 0);
    editing_move(&m.e, crate, ng_dv(-200, 0, 0), ng_dv(0, 0, 0));
    merging_log(&m);
    reload(&m, WORLD(BOX(0, 40, a) B BOX(190, 240, c)));
    cr_assert_eq(m.carried.in_walls.count, 1);
    merging_free(&m);
}

Test(brush_merge, an_exported_brush_is_not_taken_for_a_prop_that_once_stood_there)
{
    merging m = merging_start(WORLD(B));
    const ng_id crate = editing_place(&m.e, "crate");
    editing_move(&m.e, crate, ng_dv(16, 16, 16), ng_dv(0, 0, 0));
    merging_log(&m);
    editing_move(&m.e, crate, ng_dv(300, 0, 0), ng_dv(0, 0, 0));
    draw(&m, 0, 32, "a");
    expect_merged(&m, WORLD(B A), "0..32 a, 100..132 b");
    cr_assert(ng_world_has(m.e.world, crate));
    merging_free(&m);
}

Test(brush_merge, new_ids_go_to_clients_as_a_few_runs)
{
    merging m = merging_start(WORLD(A B C BOX(300, 332, d) BOX(400, 432, e)));
    run(on(&m, 116), NG_ACTION_TEXTURE, "z");
    reload(&m, WORLD(BOX(500, 540, f) A B C BOX(300, 364, d)));
    cr_assert_eq(m.carried.renumbering.count, 2);
    cr_assert_eq(ng_renumbered(&m.carried.renumbering, (ng_id){NG_BRUSH_CREATOR, 4}).serial, 5);
    cr_assert(ng_id_equal(ng_renumbered(&m.carried.renumbering, (ng_id){NG_BRUSH_CREATOR, 5}), NG_GONE_ID));
    merging_free(&m);
}
