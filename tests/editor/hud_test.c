// What the panels keep from frame to frame. Updating it needs no window.
#include "client/editor/ui_actions.h"
#include "client/ui/hud.h"
#include "tests/support/rig.h"

SUITE(hud);

/// Too narrow for all the workshop's kinds: the palette shows ten.
#define WIDTH 730
#define HEIGHT 420

static rig rig_of_one;
static ng_editor_state state;
static ng_hud hud;

static void start(void)
{
    rig_of_one = rig_start((rig_desc){.scenario = ONE_CRATE "player a\naim 0 0 16"});
    ng_simulation_run(rig_of_one.sim);
    state = ng_editor_state_make(rig_actor(&rig_of_one, 0)->client, WIDTH, HEIGHT);
}

static void run_frame(ng_ui_action action)
{
    ng_ui_action_apply(&state, action);
    const ng_frame frame = ng_frame_make(&state, WIDTH, HEIGHT);
    ng_hud_update(&hud, &frame);
    ng_editor_state_end_frame(&state);
}

Test(hud, scrolling_counts_once_and_goes_to_the_help_while_that_is_open)
{
    start();
    run_frame((ng_ui_action){NG_UI_SCROLL, 1});
    run_frame((ng_ui_action){NG_UI_HELP, 0});
    cr_assert(hud.palette.first == 3 && hud.help_page == 0);
    run_frame((ng_ui_action){NG_UI_SCROLL, 1});
    run_frame((ng_ui_action){NG_UI_HELP, 0});
    cr_assert(hud.palette.first == 3 && hud.help_page == 1);
    run_frame((ng_ui_action){NG_UI_KIND, 20});
    cr_assert_eq(hud.palette.first, 11, "the chosen kind is scrolled into view");
    ng_hud_free(&hud);
    rig_free(&rig_of_one);
}

Test(hud, a_message_waits_until_the_help_is_closed)
{
    start();
    run_frame((ng_ui_action){NG_UI_HELP, 0});
    run_frame((ng_ui_action){NG_UI_FOCUS, 0});
    cr_assert_str_empty(hud.toast.message.text);
    run_frame((ng_ui_action){NG_UI_HELP, 0});
    cr_assert_str_eq(hud.toast.message.text, "Nothing is selected");
    run_frame((ng_ui_action){NG_UI_ACT, NG_ACTION_UNDO});
    cr_assert_str_eq(hud.toast.message.text, "Nothing to undo");
    ng_hud_free(&hud);
    rig_free(&rig_of_one);
}
