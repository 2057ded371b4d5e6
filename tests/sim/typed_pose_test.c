// `set-position`, `set-rotation` and `set-scale`.
#include "tests/support/rig.h"

SUITE(typed_pose);

Test(typed_pose, each_prop_gets_the_number_and_keeps_the_rest)
{
    rig r =
        rig_play(ONE_CRATE "prop crate 64 0 20\ncheck invariants\nplayer a\nselect all\nset-position 1 -8.5\n"
                           "set-rotation 2 -270\nset-rotation 2 90\nset-scale 2 3\nset-position 0 7\nundo");
    assert_near(rig_position(&r, FIRST_PROP), ng_dv(0, -8.5, 16), 0);
    assert_near(rig_position(&r, SECOND_PROP), ng_dv(64, -8.5, 20), 0);
    assert_near(rig_axis(&r, SECOND_PROP, 0), ng_dv(0, 1, 0), 1e-5);
    assert_near(ng_growth_scale(rig_server_pose(&r, FIRST_PROP).growth), ng_dv(1, 1, 3), 0);
    cr_assert_eq(ng_world_history(rig_server_world(&r), 1).steps.done, 3, "the same angle again is no step");
    rig_free(&r);
}

Test(typed_pose, what_cannot_be_is_refused_with_the_reason)
{
    const char *const cases[][2] = {{"set-position 0 1e300", "edge of the world"},
                                    {"set-rotation 0 nan", "not a number"},
                                    {"select class worldspawn\nset-position 0 8", "Worldspawn"},
                                    {"set-scale 0 -1", "a scale is from"}};
    for (size_t i = 0; i < NG_COUNT(cases); i++) {
        char scenario[128];
        snprintf(scenario, sizeof(scenario), ONE_CRATE "player a\nselect all\n%s", cases[i][0]);
        rig r = rig_start((rig_desc){scenario});
        rig_hush(&r);
        rig_finish(&r);
        cr_assert_not_null(strstr(rig_told(&r, 0), cases[i][1]), "%s", rig_told(&r, 0));
        assert_near(rig_position(&r, FIRST_PROP), ng_dv(0, 0, 16), 0);
        rig_free(&r);
    }
}
