// How the panels and the world share the mouse and the keys.
#include "shared/sim/events/selection.h"
#include "tests/editor/screen.h"
#include "tests/support/rig.h"

static rig rig_of_one;
static ng_editor_state state;
static screen *shown;

/// The crate at the origin is in view, and selected.
static void start(void)
{
    rig_of_one = rig_start((rig_desc){.scenario = ONE_CRATE "player a\naim 0 0 16\nclick"});
    ng_simulation_run(rig_of_one.sim);
    state = ng_editor_state_make(rig_actor(&rig_of_one, 0)->client, 1280, 720);
    shown = screen_open(&state);
}

static void stop(void)
{
    screen_close(shown);
    rig_free(&rig_of_one);
}

TestSuite(panels, .timeout = TIME_LIMIT, .init = start, .fini = stop);

static const ng_world *world(void)
{
    return ng_client_scene(state.client)->world;
}

Test(panels, a_click_acts_before_the_next_frame_and_never_reaches_the_world)
{
    const ng_screen_point rotate = screen_middle_of(shown, "Rotate");
    const ng_screen_point snap = screen_middle_of(shown, "Snap");
    const bool snapped = state.snaps;
    screen_click(shown, rotate);
    for (int click = 0; click < 3; click++)
        screen_click(shown, snap);
    cr_assert(state.tool.handles == NG_HANDLES_ROTATE && state.snaps != snapped);
    screen_click(shown, screen_middle_of(shown, "World"));
    cr_assert_eq(ng_selection_of(world(), 1).count, 1);
}

Test(panels, a_drag_in_the_world_passes_under_them)
{
    const ng_camera camera = ng_editor_state_camera(&state);
    const ng_screen_point button = screen_middle_of(shown, "Scale");
    screen_button(shown, SDL_MOUSEBUTTONDOWN, ng_camera_project(&camera, ng_dv(36, 0, 16)));
    cr_assert_eq(ng_client_self(state.client)->hold.handle, NG_HANDLE_MOVE_X);
    screen_move(shown, button, SDL_BUTTON_LMASK);
    screen_draw(shown);
    cr_assert(!state.is_on_panel && fabs(state.cursor.y - button.y) < 1);
    screen_button(shown, SDL_MOUSEBUTTONUP, button);
    cr_assert(!ng_is_holding(ng_client_self(state.client)) && state.tool.handles == NG_HANDLES_BOTH);
}

Test(panels, a_menu_takes_the_click_and_the_key_that_close_it)
{
    screen_click(shown, screen_middle_of(shown, "View"));
    screen_click(shown, screen_middle_of(shown, "Net graph"));
    cr_assert(screen_find(shown, "Round trip") != NULL && screen_find(shown, "Larger panels") == NULL);
    screen_click(shown, screen_middle_of(shown, "View"));
    screen_click(shown, (ng_screen_point){640, 200});
    cr_assert_null(screen_find(shown, "Larger panels"));
    screen_click(shown, screen_middle_of(shown, "View"));
    screen_key(shown, SDLK_DELETE, 0);
    screen_key(shown, SDLK_ESCAPE, 0);
    cr_assert_null(screen_find(shown, "Larger panels"));
    cr_assert_eq(ng_selection_of(world(), 1).count, 1);
    screen_key(shown, SDLK_ESCAPE, 0);
    cr_assert_eq(ng_selection_of(world(), 1).count, 0);
}

Test(panels, a_field_edits_text_of_any_script_and_keeps_its_keys_from_the_world)
{
    screen_type(shown, "/wa##\u4E16\U0001F600x");
    screen_key(shown, SDLK_BACKSPACE, 0);
    screen_key(shown, SDLK_HOME, 0);
    screen_key(shown, SDLK_DELETE, 0);
    cr_assert_str_eq(state.search.text.text, "a##\u4E16\U0001F600");
    cr_assert_not_null(screen_find(shown, "a##<4e16><1f600>"));
    screen_key(shown, SDLK_a, KMOD_LCTRL);
    screen_key(shown, SDLK_x, KMOD_LCTRL);
    cr_assert_str_empty(state.search.text.text);
    screen_key(shown, SDLK_z, KMOD_LCTRL);
    cr_assert_str_eq(state.search.text.text, "a##\u4E16\U0001F600");
    screen_key(shown, SDLK_ESCAPE, 0);
    cr_assert(!state.search.is_open && state.tool.handles == NG_HANDLES_BOTH);
    cr_assert_eq(ng_selection_of(world(), 1).count, 1);
    screen_type(shown, "w");
    cr_assert_eq(state.tool.handles, NG_HANDLES_MOVE);
}

Test(panels, keys_change_the_scale_and_the_mouse_follows_it)
{
    const ng_screen_point rotate = screen_middle_of(shown, "Rotate");
    for (int i = 0; i < 4; i++)
        screen_key(shown, SDLK_EQUALS, KMOD_LCTRL);
    cr_assert_eq(state.wanted_scale, 2);
    screen_click(shown, (ng_screen_point){2 * rotate.x, 2 * rotate.y});
    cr_assert_eq(state.tool.handles, NG_HANDLES_ROTATE);
    screen_key(shown, SDLK_0, KMOD_LCTRL);
    cr_assert_eq(state.wanted_scale, 0);
}
