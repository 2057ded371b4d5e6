// Keys of an entity that another player is dragging.
#include "shared/map/load.h"
#include "tests/support/editing.h"
#include "tests/support/maps.h"
#include "tests/support/rig.h"

#define FRAME (1.0 / NG_SIMULATION_STEPS_PER_SECOND)

SUITE(held_data);

Test(held_data, setting_and_undoing_a_key_corrects_nobody_and_leaves_the_drag_smooth)
{
    ng_error error;
    const char *map = WORLD("{\n" SLAB("stone 0 0 0 1 1\n") "}\n") ENTITY("light", KEY("origin", "0 0 16"));
    rig r = rig_start((rig_desc){"check sync\nplayer ana\n" SELECT_CRATE
                                 "grab move-z\ndrag 0 0 60 300\nrelease\nwait 60\n"
                                 "player bo\nwait 100\nselect class light\n"
                                 "repeat 4\nset light 300\nwait 20\nundo\nwait 20\nend\nredo\nplayer cy\n",
                                 {200, 0, 0, 0},
                                 .level = ng_level_parse("a.map", ng_text_of(map), NULL, &error)});
    double last[3] = {16, 16, 16};
    while (rig_step(&r)) {
        for (size_t i = 1; i < NG_COUNT(last); i++) { // those who watch
            const double z = rig_drawn(&r, i, FIRST_PROP).z;
            const double speed = (z - last[i]) / FRAME;
            CHECK(z < 30 || z > 70 || fabs(speed - 12) < 1, "player %zu drew it at %g units a second", i,
                  speed);
            last[i] = z;
        }
    }
    rig_finish(&r);
    assert_near(rig_position(&r, FIRST_PROP), ng_dv(0, 0, 76), 0.125);
    cr_assert_neq(rig_server_prop(&r, FIRST_PROP).data, 0);
    cr_assert(rig_stats(&r, 0).mispredictions == 0 && rig_stats(&r, 1).mispredictions == 0);
    rig_free(&r);
}
