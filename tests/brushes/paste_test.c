// Map text from other editors, pasted into maps of every dialect.
#include "client/brushes/paste_tool.h"
#include "shared/map/export/export.h"
#include "shared/map/load.h"
#include "shared/map/paste/paste_reader.h"
#include "shared/sim/brushes/paste_item.h"
#include "shared/sim/edit/step.h"
#include "shared/sim/keys/entity_list.h"
#include "shared/sim/keys/outputs.h"
#include "shared/sim/keys/point_entity.h"
#include "shared/sim/world/world_brushes.h"
#include "tests/support/editing.h"
#include "tests/support/hosts.h"
#include "tests/support/maps.h"
#include "tests/support/rig.h"

HOSTING_SUITE(paste);

/// From 0 0 0 to 64 64 32, with `rest` after each face's points.
#define BLOCK_WITH(rest)                                                              \
    "{\n( 0 0 32 ) ( 0 1 32 ) ( 1 0 32 ) " rest "( 0 0 0 ) ( 0 1 0 ) ( 0 0 1 ) " rest \
    "( 64 0 0 ) ( 64 0 1 ) ( 64 1 0 ) " rest "( 0 0 0 ) ( 0 0 1 ) ( 1 0 0 ) " rest    \
    "( 0 64 0 ) ( 1 64 0 ) ( 0 64 1 ) " rest "( 0 0 0 ) ( 1 0 0 ) ( 0 1 0 ) " rest "}\n"
#define BLOCK BLOCK_WITH("brick 8 4 30 2 0.5\n")
#define FLOOR WORLD("{\n" SLAB("stone 0 0 0 1 1\n") "}\n")

#define DOOR_AND_BUTTON                                                                           \
    ENTITY("func_door", KEY("targetname", "gate") KEY("angle", "90") KEY("_tb_group", "3") BLOCK) \
    ENTITY("monster_ogre", KEY("origin", "100 0 24") KEY("target", "gate") KEY("killtarget", "lamp"))

static ng_refusal run(editing *e, ng_action action)
{
    editing_select(e, (ng_ids){0});
    const ng_status before = ng_world_player(e->world, EDITING_PLAYER)->status;
    ng_step(e->world, EDITING_PLAYER, &(ng_command){.input = before.input, .action = action}, NULL);
    const ng_notice notice = ng_world_player(e->world, EDITING_PLAYER)->status.notice;
    return notice.count != before.notice.count ? notice.reason : NG_REFUSED_NOTHING;
}

/// Returns what is then selected, and asserts that `losses` warnings were given.
static ng_ids paste_at(editing *e, const char *text, ng_dvec shift, size_t losses)
{
    ng_paste paste;
    ng_error error;
    cr_assert(ng_paste_read(&paste, e->level, "clip", ng_text_of(text), &error), "%s", error.message);
    cr_assert_eq(paste.losses.count, losses, "%s", paste.losses.count > 0 ? paste.losses.items[0] : "");
    cr_assert_eq(run(e, ng_paste_make_action(&paste, shift)), NG_REFUSED_NOTHING);
    ng_paste_free(&paste);
    return ng_selection_of(e->world, EDITING_PLAYER);
}

static ng_ids paste(editing *e, const char *text)
{
    return paste_at(e, text, ng_dv(0, 0, 0), 0);
}

/// "" if it has no such key.
static ng_name value_of(const editing *e, ng_id id, const char *key)
{
    const ng_point_entity entity =
        ng_point_entity_of(e->level, &e->world->blobs, ng_world_prop(e->world, id));
    ng_key_list keys = ng_point_entity_keys(&entity);
    const ng_name value = ng_name_from(ng_keys_value(ng_key_list_view(&keys), key));
    ng_key_list_free(&keys);
    return value;
}

static void finish(editing *e)
{
    ng_world_destroy(e->world);
    ng_level_destroy(e->level);
}

Test(paste, trenchbrooms_text_is_one_predicted_step_that_everyone_gets)
{
    write_text("clip.txt", "// entity 0\r\n" WORLD(KEY("wad", "C:\\wads\\") "// brush 0\n" BLOCK)
                               ENTITY("func_group", KEY("_tb_type", "_tb_group") KEY("_tb_id", "3")
                                                        BLOCK BLOCK) DOOR_AND_BUTTON);
    rig r = rig_start(
        (rig_desc){"check invariants\nplayer Ann\npaste clip.txt\nexpect selected 5\nexpect props 1\n"
                   "undo\nexpect props 0\nexpect selected 0\nredo\nexpect prop 100 0 24\n"
                   "select class monster_ogre\nexpect selected 1\nset angle 90\nplayer Bob\n",
                   {500, 50, 25, 0}});
    rig_finish(&r);
    cr_assert(rig_stats(&r, 0).mispredictions == 0 && rig_stats(&r, 0).response_ticks == 0);
    cr_assert(rig_world(&r, 1)->props.count == 6 && rig_actor(&r, 0)->scripted_player.warnings == 0);
    rig_free(&r);
}

Test(paste, on_a_full_uplink_it_gets_its_turn_among_the_commands)
{
    write_text("clip.txt", DOOR_AND_BUTTON);
    rig r = rig_start(
        (rig_desc){"player Ann\nfault cap-up 8\nrepeat 8\naim 0 99 0 90\npaste clip.txt\naim 99 0 0 90\nend",
                   {200, 20, 25, 0}});
    while (rig_step(&r))
        CHECK(rig_seconds(&r) < 120, "%zu commands are stuck", rig_stats(&r, 0).unconfirmed);
    cr_assert_eq(ng_world_prop_count(rig_server_world(&r)), 8);
    rig_free(&r);
}

Test(paste, every_dialect_goes_into_every_other_and_its_textures_stay_where_they_were)
{
    for (size_t to = 0; to < NG_COUNT(sample_maps); to++) {
        editing e = editing_start(sample_maps[to].text, NULL);
        for (size_t from = 0; from < NG_COUNT(sample_maps); from++) {
            const size_t losses = from == NG_QUAKE_3 || (from == NG_VMF && to != NG_VMF);
            const ng_ids pasted = paste_at(&e, sample_maps[from].text, ng_dv(0, 0, 0), losses);
            CHECK(pasted.count == 2, "%zu into %zu", from, to);
            const ng_bounds slab = ng_world_prop_bounds(e.world, ng_world_prop(e.world, pasted.items[0]));
            CHECK(slab.low.x == -256 && slab.low.z == -16 && slab.high.z == 0, "%zu into %zu", from, to);
            cr_assert_str_eq(value_of(&e, pasted.items[1], "origin").text, "10  20.50 4e1");
        }
        const ng_id block =
            paste_at(&e, BLOCK_WITH("a [ 0 1 0 8 ] [ 1 0 0 0 ] 0 2 4 1 2 3\n"), ng_dv(0, 16, 0), 0).items[0];
        ng_brush_faces faces = {0};
        cr_assert(ng_brush_read(e.level, &e.world->blobs, ng_world_prop(e.world, block), &faces));
        const ng_face_style *top = &faces.items[0].style;
        const bool has_matrix = e.level->texturing.syntax == NG_TEXTURES_WITH_MATRIX;
        const double texels = !has_matrix ? 1 : to == NG_DOOM_3 ? 128 : 256;
        cr_assert_eq(top->form, has_matrix ? NG_ALIGNMENT_IN_REPEATS : NG_ALIGNMENT_IN_TEXELS);
        cr_assert_float_eq(ng_alignment_coordinate(&top->alignment, 0, ng_dv(12, 36, 32)) * texels, 18, 1e-9);
        cr_assert_float_eq(ng_alignment_coordinate(&top->alignment, 1, ng_dv(12, 36, 32)) * texels, 3, 1e-9);
        cr_assert_eq(top->trailing_count, to >= NG_QUAKE_2 && to < NG_DOOM_3 ? 3 : 0, "%zu", to);
        cr_assert(e.level->texturing.syntax != NG_TEXTURES_CLASSIC || fabs(top->alignment.rotation) == 90);
        free(faces.items);
        finish(&e);
    }
}

Test(paste, what_is_pasted_is_exported_in_the_maps_dialect_and_can_be_copied_again)
{
    for (size_t i = 0; i < NG_COUNT(sample_maps); i++) {
        editing e = editing_start(sample_maps[i].text, NULL);
        ng_buffer text = {0};
        ng_export_props(e.world, paste_at(&e, BLOCK DOOR_AND_BUTTON, ng_dv(16, 0, 0), 0), &text);
        const ng_ids again = paste(&e, text.items);
        CHECK(again.count == 3, "%zu in:\n%s", again.count, text.items);
        text.count = 0;
        ng_export_map(e.world, &text);
        ng_map_info info;
        ng_error error;
        ng_level *level = ng_level_parse("out", ng_buffer_text(&text), &info, &error);
        CHECK(level != NULL, "%s", error.message);
        CHECK(info.dialect == i && info.brushes == 5 && info.entities == 6 && info.warnings.count == 0, "%s",
              text.items);
        const ng_bounds last = level->solid_hulls.items[level->solid_hulls.count - 1]->bounds;
        assert_near(last.high, ng_dv(80, 64, 32), 1e-6);
        ng_warnings_free(&info.warnings);
        ng_level_destroy(level);
        free(text.items);
        finish(&e);
    }
}

Test(paste, a_matrix_becomes_texels_and_classic_numbers_are_kept_exactly)
{
    editing e = editing_start(FLOOR, NULL);
    ng_brush_faces faces = {0};
    const ng_ids both = paste(&e, BLOCK DOOM_SLAB("\"textures/a\""));
    ng_brush_read(e.level, &e.world->blobs, ng_world_prop(e.world, both.items[0]), &faces);
    const ng_alignment kept = faces.items[0].style.alignment;
    cr_assert(kept.rotation == 30 && kept.scales[0] == 2 && kept.scales[1] == 0.5 && kept.offsets[0] == 8);
    ng_brush_read(e.level, &e.world->blobs, ng_world_prop(e.world, both.items[1]), &faces);
    cr_assert(fabs(faces.items[0].style.alignment.scales[0]) == 1 && !faces.items[0].style.is_quoted);
    cr_assert_eq(paste(&e, VMF_SLAB("a/b", "") VMF_SLAB("a/b", "")).count, 2);
    free(faces.items);
    finish(&e);
}

Test(paste, only_names_that_clash_are_new_and_their_links_follow)
{
    editing e = editing_start(FLOOR ENTITY("light", KEY("origin", "0 0 9") KEY("targetname", "lamp")), NULL);
    const char *const names[] = {"gate", "gate_2", "gate_3"};
    for (size_t i = 0; i < NG_COUNT(names); i++) {
        const ng_ids pasted = paste_at(&e, DOOR_AND_BUTTON, ng_dv(0, 32, 0), 0);
        cr_assert_str_eq(value_of(&e, pasted.items[0], "targetname").text, names[i]);
        cr_assert_str_eq(value_of(&e, pasted.items[0], "_tb_group").text, "");
        cr_assert_str_eq(value_of(&e, pasted.items[0], "angle").text, "90");
        cr_assert_str_eq(value_of(&e, pasted.items[1], "target").text, names[i]);
        cr_assert_str_eq(value_of(&e, pasted.items[1], "killtarget").text, "lamp");
        cr_assert_str_eq(value_of(&e, pasted.items[1], "origin").text, "100 32 24");
    }
    const ng_ids lamps =
        paste(&e, ENTITY("light", KEY("targetname", "lamp")) ENTITY("light", KEY("targetname", "lamp_2")));
    cr_assert_str_eq(value_of(&e, lamps.items[0], "targetname").text, "lamp_3");
    cr_assert_str_eq(value_of(&e, lamps.items[1], "targetname").text, "lamp_2");
    finish(&e);
}

Test(paste, a_class_that_the_catalogue_lacks_is_kept_with_all_its_keys)
{
    editing e = editing_start(FLOOR ENTITY("light", KEY("origin", "0 0 9")), NULL);
    const ng_id id =
        paste(&e, ENTITY("misc_sign", KEY("origin", "1 2 3") KEY("Text", "say \\\"caf\xE9\\\""))).items[0];
    cr_assert(ng_text_is(ng_prop_class(e.level, &e.world->blobs, ng_world_prop(e.world, id)), "misc_sign"));
    char *text = export_without_marks(e.world);
    assert_mentions(text, ENTITY("misc_sign", KEY("origin", "1 2 3") KEY("Text", "say \\\"caf\xC3\xA9\\\"")));
    cr_assert_eq(editing_set(&e, "classname", "light"), NG_REFUSED_NOTHING);
    cr_assert_str_eq(value_of(&e, id, "classname").text, "light");
    cr_assert_eq(editing_act(&e, NG_ACTION_UNDO), NG_REFUSED_NOTHING);
    cr_assert_str_eq(value_of(&e, id, "classname").text, "misc_sign");
    free(text);
    finish(&e);
}

Test(paste, a_source_entity_keeps_its_outputs)
{
    editing e = editing_start(sample_maps[NG_VMF].text, NULL);
    const char *const relay = SOURCE_ENTITY(
        "logic_relay",
        KEY("id", "40") KEY("targetname", "r") "connections\n{\n" KEY("OnTrigger", "r,Disable,,0,-1") "}\n");
    paste(&e, relay);
    const ng_id second = paste(&e, relay).items[0];
    const ng_output_list outputs = ng_prop_outputs(e.level, &e.world->blobs, ng_world_prop(e.world, second));
    cr_assert(outputs.count == 1 && ng_text_is(outputs.items[0].line.value, "r_2,Disable,,0,-1"));
    cr_assert_str_eq(value_of(&e, second, "id").text, "");
    free(outputs.items);
    finish(&e);
}

Test(paste, copied_props_come_back_as_props)
{
    for (size_t i = 0; i < NG_COUNT(sample_maps); i++) {
        editing e = editing_start(sample_maps[i].text, NULL);
        const ng_id props[] = {editing_place(&e, "door"), editing_place(&e, "crate")};
        editing_move(&e, props[1], ng_dv(100.25, 0, 16), ng_dv(0, 0, 30));
        ng_buffer text = {0};
        ng_export_props(e.world, (ng_ids){props, NG_COUNT(props)}, &text);
        const ng_ids pasted = paste(&e, text.items);
        CHECK(pasted.count == 2, "%zu in dialect %zu", pasted.count, i);
        for (size_t j = 0; j < pasted.count; j++) {
            ng_prop original = *ng_world_prop(e.world, props[j]);
            original.id = pasted.items[j];
            cr_assert(ng_prop_equal(&original, ng_world_prop(e.world, original.id)));
        }
        free(text.items);
        finish(&e);
    }
}

static void expect_error(const ng_level *level, const char *text, const char *message)
{
    ng_paste paste;
    ng_error error;
    cr_assert_not(ng_paste_read(&paste, level, "clip", ng_text_of(text), &error), "%s", message);
    assert_mentions(error.message, message);
    ng_paste_free(&paste);
}

Test(paste, bad_text_is_refused_with_its_line_and_its_cause)
{
    editing e = editing_start(FLOOR, NULL);
    expect_error(e.level, " \n", "clip has no brushes and no entities");
    expect_error(e.level, "Dear Ann,", "clip:1: expected the '{' that starts an entity");
    expect_error(e.level, BLOCK "{\n( 0 0 0 ) ( 1 0 0 )", "clip:10: the file ends early");
    expect_error(e.level, BLOCK "{\n( 0 0 0 ) ( 1 0 0 ) ( 0 1 0 ) a 0 0 0 1 1\n}",
                 "clip:9: this brush encloses no volume");
    expect_error(e.level, "{\n" KEY("origin", "0 0 0") "}", "clip:1: this entity has no classname");
    expect_error(e.level, ENTITY("light", KEY("origin", "0 0")), "origin is not three numbers");
    expect_error(e.level, ENTITY("light", KEY("a", "b\nc")), "this entity's 'a' has a line break");
    expect_error(e.level, ARCH("a"), "patches and displacements cannot be pasted");
    ng_buffer many = {0};
    for (int i = 0; i < NG_MAX_SELECTION; i++)
        ng_buffer_add(&many, ng_text_of(ENTITY("light", "")));
    cr_assert_eq(paste(&e, many.items).count, NG_MAX_SELECTION);
    ng_buffer_add(&many, ng_text_of(BLOCK));
    expect_error(e.level, many.items,
                 "clip has 1001 brushes and entities, and one paste takes at most 1,000");
    free(many.items);
    finish(&e);
}

static ng_refusal run_after_a_good_item(editing *e, ng_paste_item bad, ng_dvec shift)
{
    ng_paste paste;
    ng_error error;
    ng_paste_read(&paste, e->level, "clip", ng_text_of(BLOCK), &error);
    ng_paste_item_write(&bad, &paste.items);
    const ng_refusal refusal = run(e, ng_paste_make_action(&paste, shift));
    ng_paste_free(&paste);
    return refusal;
}

Test(paste, the_step_checks_what_a_client_has_not_and_does_nothing_by_halves)
{
    editing e = editing_start(FLOOR, NULL);
    ng_map_key keys[] = {{ng_text_of("classname"), ng_text_of("light")},
                         {ng_text_of("a"), ng_text_of("\"\n}")}};
    const ng_dvec none = ng_dv(0, 0, 0);
    cr_assert_eq(run_after_a_good_item(&e, (ng_paste_item){.keys = {keys, 2}}, none), NG_REFUSED_NOT_PASTE);
    cr_assert_eq(run_after_a_good_item(&e, (ng_paste_item){.keys = {keys, 1}, .outputs = {keys, 1}}, none),
                 NG_REFUSED_NO_OUTPUTS);
    cr_assert_eq(run_after_a_good_item(&e, (ng_paste_item){.brushes = {&keys[0].name, 1}}, none),
                 NG_REFUSED_NOT_PASTE);
    cr_assert_eq(run_after_a_good_item(
                     &e, (ng_paste_item){true, {.kind = 999, .pose.rotation = NG_NO_ROTATION}}, none),
                 NG_REFUSED_NOT_PASTE);
    cr_assert_eq(run_after_a_good_item(&e, (ng_paste_item){.keys = {keys, 1}}, ng_dv(65500, 0, 0)),
                 NG_REFUSED_BRUSH_PAST_EDGE);
    cr_assert_eq(e.world->props.count, 0);
    finish(&e);
}

Test(paste, under_the_cursor_it_touches_the_surface_and_keeps_to_the_grid)
{
    editing e = editing_start(FLOOR, NULL);
    const ng_bounds bounds = {{{1000, 1000, 500}}, {{1064, 1032, 532}}};
    const int32_t snap = 16 * NG_STEPS_PER_UNIT;
    const ng_ray down = {ng_dv(35, 21, 100), ng_dv(0, 0, -1)};
    assert_near(ng_paste_shift(e.world, (ng_paste_aim){down, snap}, bounds), ng_dv(-992, -992, -500), 0);
    assert_near(ng_paste_shift(e.world, (ng_paste_aim){down, snap, true}, bounds), ng_dv(-992, -992, 0), 0);
    const ng_ray at_side = {ng_dv(-400, 0, -8), ng_dv(1, 0, 0)};
    assert_near(ng_paste_shift(e.world, (ng_paste_aim){at_side, 0}, bounds), ng_dv(-1320, -1016, -524), 0);
    const ng_dvec in_air =
        ng_paste_shift(e.world, (ng_paste_aim){{down.origin, ng_dv(0, 0, 1)}, snap}, bounds);
    assert_near(ng_add(ng_bounds_centre(bounds), in_air), ng_dv(35, 21, 395), 16);
    finish(&e);
}

/// Pastes the text, and returns how often the export then has `part`. It undoes the paste.
static size_t count_once_pasted(editing *e, const char *text, const char *part)
{
    paste(e, text);
    char *exported = export_without_marks(e->world);
    size_t count = 0;
    for (const char *at = exported; (at = strstr(at, part)) != NULL; at++)
        count++;
    free(exported);
    cr_assert_eq(editing_act(e, NG_ACTION_UNDO), NG_REFUSED_NOTHING);
    return count;
}

Test(paste, a_copy_keeps_what_valve_220_lacks_unless_its_text_is_edited)
{
    editing e = editing_start(
        VMF("",
            SOURCE_ENTITY("func_door",
                          KEY("origin", "1 2 3") "connections\n{\n" KEY(
                              "OnOpen", "a,Kill,,0,-1") "}\n" VMF_SLAB("oak", KEY("lightmapscale", "4")))),
        NULL);
    ng_buffer copy = {0};
    ng_buffer with_crlf = {0};
    ng_export_props(e.world, (ng_ids){&(ng_id){NG_MAP_CREATOR, 2}, 1}, &copy);
    NG_EACH (const char, c, copy)
        ng_buffer_add(&with_crlf, *c == '\n' ? ng_text_of("\r\n") : (ng_text){c, 1});
    const char *const parts[] = {KEY("lightmapscale", "4"), KEY("origin", "1 2 3"), "a,Kill"};
    for (size_t i = 0; i < NG_COUNT(parts); i++)
        cr_assert_eq(count_once_pasted(&e, with_crlf.items, parts[i]), 2, "%s", parts[i]);
    *strstr(copy.items, "oak") = 'y';
    cr_assert_eq(count_once_pasted(&e, copy.items, "yak"), 1);
    free(copy.items);
    free(with_crlf.items);
    finish(&e);
}
