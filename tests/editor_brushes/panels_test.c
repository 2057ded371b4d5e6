// What the panels do with brushes: the toolbar, textures, entities and problems.
#include "shared/sim/keys/entity_list.h"
#include "tests/editor_brushes/builder.h"

TestSuite(brush_panels, .timeout = TIME_LIMIT, .fini = builder_stop);

#define UP ng_dv(0, 0, 1)
#define SOUTH ng_dv(0, -1, 0)

static const ng_bounds block = {{{-64, -64, 0}}, {{64, 64, 64}}};

static void receive_textures(const char *names)
{
    ng_frame frame = ng_frame_make(&builder, builder.width, builder.height);
    frame.game_textures = ng_text_of(names);
    ng_hud_read_world(&builder_screen->panels.hud, &frame);
    screen_draw(builder_screen);
}

static bool has_texture(ng_dvec normal, const char *name)
{
    return ng_text_is(style_towards(MAP_BRUSH(1), normal).texture, name);
}

Test(brush_panels, every_tool_has_a_button_with_its_key_in_a_small_window)
{
    static const char *const labels[] = {"Brushes", "Draw",  "Faces",    "Extrude",     "Corners",
                                         "Cut",     "Paint", "Align",    "Subtract",    "Hollow",
                                         "Wedge",   "Help",  "Textures", "Make entity", "Texture lock"};
    builder_start(NULL, 0, "");
    builder_screen->canvas.width = builder.width = 1024;
    builder_screen->canvas.height = builder.height = 640;
    for (size_t i = 0; i < NG_COUNT(labels); i++) {
        move_to(screen_middle_of(builder_screen, labels[i]));
        screen_draw(builder_screen);
        screen_draw(builder_screen); // a tooltip finds its size first
        const screen_text *tip = &builder_screen->texts.items[builder_screen->texts.count - 1];
        cr_assert(tip->text[0] == '(', "%s has no key in its tooltip", labels[i]);
    }
    cr_assert_not_null(screen_find(builder_screen, "Drag a base on any surface, or on the ground"));
}

Test(brush_panels, an_empty_map_takes_a_wall_from_the_game)
{
    builder_start(NULL, 0, "");
    receive_textures("*water\nclip\nfloor1\nsky_wall\nstonewall\n");
    drag_between(seen_at(0, 0, 0), seen_at(64, 64, 0));
    click_at(seen_at(64, 64, 64));
    cr_assert(ng_text_is(style_towards(selected_ids().items[0], UP).texture, "stonewall"));
}

Test(brush_panels, textures_are_found_applied_painted_and_picked)
{
    builder_start(&block, 1, "");
    hit_key(SDLK_t, NG_SHIFT);
    receive_textures("brick\nstone\nwood1\nwood2\n");
    cr_assert_str_eq(screen_beside(builder_screen, "Pick", 0)->text, "stone");
    cr_assert_not_null(screen_find(builder_screen, "4, with 1 in use"));
    click_at(seen_at(-40, -64, 10));
    click_on("brick");
    cr_assert(has_texture(UP, "brick") && has_texture(SOUTH, "brick"));
    cr_assert_str_eq(last_step(), "Textured a brush");
    click_on("Paint");
    click_on("Search, or type a name");
    screen_type(builder_screen, "wood");
    cr_assert_not_null(screen_find(builder_screen, "2 found"));
    click_on("Use \"wood\"");
    click_at(seen_at(0, 0, 64));
    cr_assert(has_texture(UP, "wood") && has_texture(SOUTH, "brick"));
    click_on("Pick");
    click_at(seen_at(0, -64, 32));
    cr_assert_str_eq(builder.brushes.texture.text, "brick");
    cr_assert_eq(builder.brushes.tool, NG_BRUSH_PAINT);
}

Test(brush_panels, one_face_is_aligned_by_its_handles_and_reset)
{
    builder_start(&block, 1, "");
    hit_key(SDLK_a, NG_SHIFT);
    click_at(seen_at(-50, 50, 64));
    const ng_camera camera = ng_editor_state_camera(&builder);
    const double size = 84 / ng_camera_magnification(&camera, ng_dv(0, 0, 64)); // of the handles
    drag_between(seen_at(1.2 * size, 0, 64), seen_at(1.2 * size + 32, 0, 64));
    cr_assert_eq(style_towards(MAP_BRUSH(1), UP).alignment.offsets[0], -32);
    cr_assert_str_eq(last_step(), "Aligned a texture on a brush");
    click_on("Reset alignment");
    cr_assert_eq(style_towards(MAP_BRUSH(1), UP).alignment.offsets[0], 0);
    hit_key(SDLK_t, NG_SHIFT);
    receive_textures("brick\n");
    click_on("brick");
    cr_assert(has_texture(UP, "brick") && has_texture(SOUTH, "stone"));
}

static bool is_door_selected(void)
{
    const ng_world *world = builder_world();
    return selected_ids().count == 1 &&
           ng_text_is(
               ng_prop_class(world->level, &world->blobs, ng_world_prop(world, selected_ids().items[0])),
               "func_door");
}

Test(brush_panels, a_brush_becomes_a_door_which_it_leads_to_and_goes_back)
{
    builder_start(&block, 1, "");
    click_on("Brushes");
    const ng_screen_point side = seen_at(-56, -64, 6);
    click_at(side);
    hit_key(SDLK_t, NG_CTRL);
    screen_type(builder_screen, "door");
    hit_key(SDLK_RETURN, 0);
    cr_assert(is_door_selected() && !builder.asks_for_class);
    cr_assert_str_eq(last_step(), "Made func_door");
    ng_editor_state_submit(&builder, (ng_action){NG_ACTION_SET_POSITION, .arguments = {{2, 2}, "30"}});
    cr_assert_str_eq(last_step(), "Moved func_door");
    click_at(side);
    cr_assert_not(is_door_selected());
    screen_send(builder_screen, (SDL_Event){.button = {SDL_MOUSEBUTTONDOWN, .button = SDL_BUTTON_LEFT,
                                                       .clicks = 2, .x = (int)side.x, .y = (int)side.y}});
    screen_button(builder_screen, SDL_MOUSEBUTTONUP, side);
    cr_assert(is_door_selected());
    click_at(side);
    click_on("func_door");
    cr_assert(is_door_selected());
    click_on("To the world");
    cr_assert_str_eq(last_step(), "Gave a brush to the world");
}

Test(brush_panels, the_problems_follow_the_walls_that_are_built)
{
    builder_start(NULL, 0, "}\n{\n\"classname\" \"light\"\n\"origin\" \"0 0 32\"\n");
    const ng_problem_list *problems = &builder_screen->panels.hud.problems.list;
    hit_key(SDLK_d, 0);
    drag_between(seen_at(-64, -64, 0), seen_at(64, 64, 0));
    click_at(seen_at(64, 64, 96));
    screen_draw(builder_screen);
    cr_assert(problems->count == 1 && problems->items[0].type == NG_PROBLEM_IN_WALL);
    click_on("Hollow");
    screen_draw(builder_screen);
    cr_assert_eq(problems->count, 0);
    hit_key(SDLK_q, 0);
    click_at(seen_at(-50, 50, 96));
    hit_key(SDLK_DELETE, 0);
    screen_draw(builder_screen);
    cr_assert(problems->count == 1 && problems->items[0].type == NG_PROBLEM_OUTSIDE);
}
