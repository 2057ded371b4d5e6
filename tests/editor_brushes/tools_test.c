// Drawing, selecting, reshaping and cutting brushes, by the mouse and the keys.
#include "client/brushes/live_bounds.h"
#include "tests/editor_brushes/builder.h"

TestSuite(brush_tools, .timeout = TIME_LIMIT, .fini = builder_stop);

static const ng_bounds blocks[] = {{{{-64, -64, 0}}, {{64, 64, 64}}}, {{{128, -64, 0}}, {{192, 0, 64}}}};
static const ng_bounds wall[] = {{{{-256, 0, 0}}, {{256, 16, 192}}}, {{{-256, 16, 0}}, {{256, 32, 192}}}};

static void start_with_first_block(const char *entities)
{
    builder_start(blocks, NG_COUNT(blocks), entities);
    click_on("Brushes");
    click_at(seen_at(-40, -64, 10));
    assert_selection_fills(blocks[0].low, blocks[0].high);
}

Test(brush_tools, an_empty_map_starts_with_drawing_and_a_box_becomes_a_room)
{
    builder_start(NULL, 0, "");
    drag_between(seen_at(-126, -67, 0), seen_at(130, 61, 0));
    cr_assert_eq(brush_count(), 0);
    click_at(seen_at(128, 64, 94));
    assert_selection_fills(ng_dv(-128, -64, 0), ng_dv(128, 64, 96));
    cr_assert_str_eq(last_step(), "Added a brush");
    click_on("by 16");
    click_on("8 units");
    hit_key(SDLK_k, NG_CTRL | NG_SHIFT);
    cr_assert_str_eq(last_step(), "Split a brush into 6");
    cr_assert_eq(ng_world_widget(builder_world(), 1)->thinnest.x, 8);
}

Test(brush_tools, a_height_is_typed_or_dropped_and_its_keys_do_nothing_else)
{
    builder_start(NULL, 0, "");
    drag_between(seen_at(0, 0, 0), seen_at(64, 64, 0));
    screen_type(builder_screen, "1x");
    hit_key(SDLK_RETURN, 0);
    cr_assert(brush_count() == 0 && builder.brushes.draw.stage == NG_DRAW_HEIGHT);
    hit_key(SDLK_ESCAPE, 0);
    click_on("Cylinder");
    click_on("-");
    click_at(seen_at(0, 0, 0)); // two clicks do as well as a drag
    click_at(seen_at(128, 128, 0));
    screen_type(builder_screen, "-24");
    move_to(seen_at(128, 128, 64));
    hit_key(SDLK_RETURN, 0);
    const ng_widget *widget = ng_world_widget(builder_world(), 1);
    cr_assert(brush_count() == 1 && widget->bounds.low.z == -24 && widget->bounds.high.z == 0);
    cr_assert(ng_face_style_of(builder_world(), (ng_face_id){widget->lead, 8}, &(ng_face_style){0}));
    cr_assert_not(ng_face_style_of(builder_world(), (ng_face_id){widget->lead, 9}, &(ng_face_style){0}));
    cr_assert(builder.tool.snap.distance == 16 * NG_STEPS_PER_UNIT && !builder.teamwork.is_chatting);
}

Test(brush_tools, a_cutter_is_sunk_into_a_wall_seen_head_on_and_spares_what_is_locked)
{
    builder_start(wall, NG_COUNT(wall), "");
    ng_filter_put(ng_client_session_filter(ng_client_session_of(builder.client)), (ng_ids){&MAP_BRUSH(1), 1},
                  NG_LOCKED, true);
    look_from(ng_dv(0, -300, 64), ng_dv(0, 0, 64));
    hit_key(SDLK_d, 0);
    drag_between(seen_at(-32, 0, 96), seen_at(32, 0, 0));
    click_at(seen_at(32, 0, -32));
    assert_selection_fills(ng_dv(-32, 0, 0), ng_dv(32, 32, 96));
    click_on("Subtract");
    cr_assert_eq(brush_count(), 4);
    cr_assert(ng_prop_is_original(builder_world()->level, ng_world_prop(builder_world(), MAP_BRUSH(1))));
    cr_assert_str_eq(last_step(), "Carved a brush");
}

Test(brush_tools, a_base_that_starts_on_the_floor_at_the_foot_of_a_wall_goes_up_the_wall)
{
    builder_start(wall, NG_COUNT(wall), "");
    look_from(ng_dv(-200, -300, 200), ng_dv(0, 0, 64));
    hit_key(SDLK_d, 0);
    drag_between(seen_at(-32, -4, 0), seen_at(32, 0, 96));
    click_at(seen_at(32, -16, 96));
    assert_selection_fills(ng_dv(-32, -16, 0), ng_dv(32, 0, 96));
}

Test(brush_tools, the_ghost_goes_past_a_hidden_ceiling)
{
    const ng_bounds room[] = {{{{-512, -512, 128}}, {{512, 512, 144}}},
                              {{{-512, -512, -16}}, {{512, 512, 0}}}};
    builder_start(room, NG_COUNT(room), "");
    look_from(ng_dv(0, -200, 400), ng_dv(0, 0, 0));
    builder.tool.mode = NG_TOOL_PLACE;
    builder.tool.kind = ng_level_find_kind(builder_world()->level, ng_text_of("crate"));
    click_at(seen_at(-128, 0, 144));
    ng_filter_put(ng_client_session_filter(ng_client_session_of(builder.client)), (ng_ids){&MAP_BRUSH(1), 1},
                  NG_HIDDEN, true);
    click_at(seen_at(128, 0, 0));
    cr_assert_eq(ng_world_prop(builder_world(), (ng_id){1, 1})->pose.position.z, 160 * NG_STEPS_PER_UNIT);
    cr_assert_eq(ng_world_prop(builder_world(), (ng_id){1, 2})->pose.position.z, 16 * NG_STEPS_PER_UNIT);
}

Test(brush_tools, the_top_view_draws_selects_and_cuts)
{
    builder_start(NULL, 0, "");
    hit_key(SDLK_F6, 0);
    builder.ortho.centre = ng_dv(0, 0, 64);
    drag_between(seen_at(-128, -64, 0), seen_at(0, 64, 0));
    click_at(seen_at(0, 64, 0));
    assert_selection_fills(ng_dv(-128, -64, 0), ng_dv(0, 64, 128));
    drag_between(seen_at(64, -64, 0), seen_at(128, 64, 0));
    click_at(seen_at(128, 64 - 96, 0));
    assert_selection_fills(ng_dv(64, -64, 0), ng_dv(128, 64, 32));
    hit_key(SDLK_ESCAPE, 0);
    click_at(seen_at(-100, 50, 0)); // where the cut goes through it
    assert_selection_fills(ng_dv(-128, -64, 0), ng_dv(0, 64, 128));
    drag_between(seen_at(200, 100, 0), seen_at(-64, -100, 0));
    assert_selection_fills(ng_dv(64, -64, 0), ng_dv(128, 64, 32));
    drag_between(seen_at(200, 100, 0), seen_at(-150, -100, 0));
    hit_key(SDLK_c, NG_SHIFT);
    drag_between(seen_at(-160, 16, 0), seen_at(160, 16, 0));
    hit_key(SDLK_RETURN, 0);
    cr_assert_str_eq(last_step(), "Split 2 brushes into 4");
}

Test(brush_tools, shift_drags_a_face_or_extrudes_and_a_click_with_it_still_selects)
{
    start_with_first_block("");
    hold_keys(NG_SHIFT);
    drag_between(seen_at(0, 0, 64), seen_at(0, 0, 98));
    assert_selection_fills(blocks[0].low, ng_dv(64, 64, 96));
    cr_assert_str_eq(last_step(), "Reshaped a brush");
    click_at(seen_at(160, -64, 32));
    cr_assert_eq(selected_ids().count, 2);
    click_at(seen_at(0, -64, 32));
    assert_selection_fills(blocks[1].low, blocks[1].high);
    hold_keys(NG_CTRL | NG_SHIFT);
    drag_between(seen_at(160, -32, 64), seen_at(160, -32, 109));
    assert_selection_fills(ng_dv(128, -64, 64), ng_dv(192, 0, 112));
    cr_assert_eq(brush_count(), 3);
}

Test(brush_tools, one_drag_moves_a_face_of_any_brush_and_its_distance_can_be_typed)
{
    builder_start(blocks, NG_COUNT(blocks), "");
    hit_key(SDLK_f, NG_SHIFT);
    screen_button(builder_screen, SDL_MOUSEBUTTONDOWN, seen_at(0, -64, 32));
    screen_type(builder_screen, "-5");
    screen_move(builder_screen, seen_at(0, -64, 32), SDL_BUTTON_LMASK);
    look_from(builder.fly_camera.eye, ng_dv(0, 0, 32));
    cr_assert_eq(ng_selection_live_bounds(builder_world(), 1).low.y, -59);
    cr_assert_str_eq(screen_beside(builder_screen, "Size", 1)->text, "123");
    hit_key(SDLK_RETURN, 0);
    assert_selection_fills(ng_dv(-64, -59, 0), blocks[0].high);
}

Test(brush_tools, a_corner_is_dragged_on_the_grid)
{
    start_with_first_block("");
    hit_key(SDLK_v, 0);
    drag_between(seen_at(64, -64, 64), seen_at(64, -64, 95));
    assert_selection_fills(blocks[0].low, ng_dv(64, 64, 96));
}

Test(brush_tools, a_cut_by_two_points_keeps_the_side_that_is_shown)
{
    start_with_first_block("");
    click_on("Cut");
    click_at(seen_at(30, -40, 64));
    click_at(seen_at(34, 40, 64));
    for (int side = NG_KEEP_FRONT; side <= NG_KEEP_BACK; side++) {
        const ng_cut_tool before = builder.brushes.cut;
        const bool keeps_east = (ng_cut_tool_plane(&before).normal.x > 0) == (side == NG_KEEP_FRONT);
        hit_key(SDLK_RETURN, NG_CTRL);
        click_on("Cut now");
        assert_selection_fills(ng_dv(keeps_east ? 32 : -64, -64, 0), ng_dv(keeps_east ? 64 : 32, 64, 64));
        hit_key(SDLK_z, NG_CTRL);
        click_at(seen_at(32, -32, 64));
        click_at(seen_at(32, 32, 64));
    }
    click_at(seen_at(0, -64, 0));
    cr_assert_lt(fabs(ng_cut_tool_plane(&builder.brushes.cut).normal.x), 0.95, "a third point tilts it");
    hit_key(SDLK_ESCAPE, 0);
    cr_assert(builder.brushes.cut.count == 0 && builder.brushes.tool == NG_BRUSH_CUT);
}

Test(brush_tools, a_box_and_select_all_leave_out_what_is_hidden_and_a_click_takes_an_entity)
{
    start_with_first_block("}\n{\n\"classname\" \"light\"\n\"origin\" \"-150 0 32\"\n");
    hit_key(SDLK_h, NG_CTRL);
    drag_between(seen_at(-100, 0, 140), seen_at(260, -120, 0));
    assert_selection_fills(blocks[1].low, blocks[1].high);
    hit_key(SDLK_a, NG_CTRL);
    cr_assert_eq(selected_ids().count, 1);
    hit_key(SDLK_h, NG_CTRL | NG_SHIFT);
    hit_key(SDLK_i, 0);
    cr_assert(ng_world_hides(ng_client_session_filtered(ng_client_session_of(builder.client)), MAP_BRUSH(1)));
    hit_key(SDLK_i, 0);
    hit_key(SDLK_a, NG_CTRL);
    cr_assert_eq(selected_ids().count, 2);
    click_at(seen_at(-150, 0, 32));
    cr_assert(selected_ids().count == 1 && ng_id_equal(selected_ids().items[0], FIRST_PROP));
}

Test(brush_tools, mirrors_turns_and_moves_are_named_in_the_history)
{
    start_with_first_block("");
    hit_key(SDLK_a, NG_CTRL);
    hit_key(SDLK_m, NG_CTRL);
    cr_assert_str_eq(last_step(), "Mirrored 2 brushes");
    cr_assert_eq(ng_world_prop(builder_world(), MAP_BRUSH(2))->pose.position.x, -32 * NG_STEPS_PER_UNIT);
    ng_editor_state_submit(&builder, (ng_action){NG_ACTION_SET_ROTATION, .arguments = {{2, 2}, "30"}});
    cr_assert_str_eq(last_step(), "Rotated 2 brushes");
    for (int32_t axis = 0; axis < 2; axis++) { // with texture lock, and without
        ng_editor_state_submit(&builder, (ng_action){NG_ACTION_SET_POSITION, .arguments = {{axis, 2}, "77"}});
        cr_assert_str_eq(last_step(), "Moved 2 brushes");
        click_on("Texture lock");
    }
}
