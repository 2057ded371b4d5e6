// What a player who does nothing is sent.
#include "tests/support/rig.h"

SUITE(idle);

Test(idle, new_pings_of_others_arrive_at_the_idle_rate)
{
    rig r =
        rig_start((rig_desc){"player ana\nwait 2400\n"
                             "player bo\nwait 300\nrepeat 3\nlink 900 0 0\nwait 300\nlink 100 0 0\nwait 300\n"
                             "end\nlink 900 0 0\nwait 300\n",
                             {500}});
    while (rig_seconds(&r) < 5)
        rig_step(&r);
    const uint64_t before = rig_stats(&r, 0).bytes_down;
    while (rig_seconds(&r) < 39)
        rig_step(&r);
    const double kbits = ng_kbits_per_second(rig_stats(&r, 0).bytes_down - before, 34 * NG_SECOND);
    cr_assert_leq(kbits, 2, "%f", kbits);
    ng_avatar bo;
    cr_assert(ng_scene_avatar(ng_client_scene(rig_actor(&r, 0)->client), 2, &bo));
    cr_assert_neq(bo.ping_ms / 50, 500 / 50, "the ping that is shown is still the first");
    rig_finish(&r);
    rig_free(&r);
}
