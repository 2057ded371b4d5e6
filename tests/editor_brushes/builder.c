#include "tests/editor_brushes/builder.h"

#include "shared/brush/reshape.h"
#include "shared/sim/world/world_brushes.h"
#include "tests/support/levels.h"
#include "tools/lagsim/network.h"

ng_editor_state builder;
screen *builder_screen;
static rig played;

const ng_world *builder_world(void)
{
    return ng_client_scene(builder.client)->world;
}

static void next_frame(void)
{
    ng_input_advance(&builder, 0);
    ng_client_present(builder.client);
    ng_server_update(played.sim->server, played.sim->now);
    played.sim->now += NG_SECOND / 60;
    ng_network_set_time(played.sim->now);
    ng_client_receive(builder.client, played.sim->now);
}

void look_from(ng_dvec eye, ng_dvec target)
{
    ng_fly_camera_jump(&builder.fly_camera, ng_point_from(eye), ng_view_towards(ng_sub(target, eye)));
    next_frame();
}

void builder_start(const ng_bounds *boxes, size_t count, const char *entities)
{
    ng_map_builder map = ng_map_builder_begin();
    for (size_t i = 0; i < count; i++)
        ng_map_builder_add_box(&map, boxes[i].low, boxes[i].high, "stone");
    ng_buffer_add(&map, ng_text_of(entities));
    played =
        rig_start((rig_desc){"player a\n", {.rtt_ms = 500, .loss_percent = 25}, .level = finish_level(&map)});
    ng_simulation_run(played.sim);
    builder = ng_editor_state_make(rig_actor(&played, 0)->client, 1280, 800);
    builder_screen = screen_open(&builder);
    look_from(ng_dv(-150, -400, 300), ng_dv(0, 0, 32));
}

void builder_stop(void)
{
    const uint64_t seen = builder_world()->hash;
    do
        next_frame();
    while (ng_client_statistics(builder.client).unconfirmed > 0);
    cr_assert_eq(ng_client_statistics(builder.client).mispredictions, 0);
    cr_assert_eq(rig_server_world(&played)->hash, seen);
    screen_close(builder_screen);
    rig_free(&played);
}

ng_screen_point seen_at(double x, double y, double z)
{
    const ng_camera camera = ng_editor_state_camera(&builder);
    return ng_camera_project(&camera, ng_dv(x, y, z));
}

static void send_key(SDL_Keycode key, bool is_down)
{
    screen_send(builder_screen, (SDL_Event){.key = {is_down ? SDL_KEYDOWN : SDL_KEYUP, .keysym.sym = key}});
}

void hold_keys(uint32_t modifiers)
{
    send_key(SDLK_LCTRL, (modifiers & NG_CTRL) != 0);
    send_key(SDLK_LSHIFT, (modifiers & NG_SHIFT) != 0);
}

void hit_key(SDL_Keycode key, uint32_t modifiers)
{
    hold_keys(modifiers);
    send_key(key, true);
    send_key(key, false);
    hold_keys(0);
    next_frame();
}

void click_on(const char *text)
{
    screen_click(builder_screen, screen_middle_of(builder_screen, text));
}

void move_to(ng_screen_point point)
{
    screen_move(builder_screen, point, 0);
    next_frame();
}

void click_at(ng_screen_point point)
{
    move_to(point);
    screen_click(builder_screen, point);
}

void drag_between(ng_screen_point from, ng_screen_point to)
{
    move_to(from);
    screen_button(builder_screen, SDL_MOUSEBUTTONDOWN, from);
    screen_move(builder_screen, to, SDL_BUTTON_LMASK);
    next_frame();
    screen_button(builder_screen, SDL_MOUSEBUTTONUP, to);
}

size_t brush_count(void)
{
    ng_id_array all = {0};
    ng_world_brushes_in(builder_world(), ng_bounds_grown((ng_bounds){0}, NG_WORLD_LIMIT), &all);
    free(all.items);
    return all.count;
}

ng_ids selected_ids(void)
{
    return ng_selection_of(builder_world(), 1);
}

void assert_selection_fills(ng_dvec low, ng_dvec high)
{
    const ng_widget *widget = ng_world_widget(builder_world(), 1);
    cr_assert_not_null(widget);
    assert_near(widget->bounds.low, low, 1e-6);
    assert_near(widget->bounds.high, high, 1e-6);
}

const char *last_step(void)
{
    static ng_step_words words;
    const ng_world *world = builder_world();
    const ng_undo_step *step = ng_world_undo_step(world, 1, ng_world_history(world, 1).steps.done - 1);
    words = step != NULL ? ng_step_words_of(world, step) : (ng_step_words){""};
    return words.text;
}

ng_face_style style_towards(ng_id brush, ng_dvec normal)
{
    const ng_world *world = builder_world();
    ng_brush_faces faces = {0};
    cr_assert(ng_brush_read(world->level, &world->blobs, ng_world_prop(world, brush), &faces));
    const ng_face_style style = ng_faces_nearest(&faces, normal)->style;
    free(faces.items);
    return style;
}
