// Players who do anything at all, from a seed.
#include "tests/support/rig.h"
#include "tools/lagsim/invent/invent.h"

SUITE(random);

#define WORLD "check invariants\n" ONE_CRATE "prop drawer 40 60 18\nprop door -60 40 48\n"

static ng_inventor script;

#define say(...) ng_buffer_print(&script.text, __VA_ARGS__)

static void start_script(uint64_t seed)
{
    free(script.text.items);
    script = (ng_inventor){.random.seed = seed};
    say(WORLD);
}

static rig start_quietly(ng_link_faults link, uint64_t seed)
{
    rig r = rig_start((rig_desc){script.text.items, link, seed});
    rig_hush(&r); // many grabs find nothing to grab
    return r;
}

Test(random, players_who_fight_on_bad_links_always_converge)
{
    const char *const troubles[] = {"outage 12", "freeze 12", "outage 180",
                                    "grab move-z\nfreeze 180\nrelease"};
    uint64_t corrections = 0;
    for (uint64_t seed = 0; seed < 16; seed++) {
        start_script(seed);
        for (int player = 0; player < 4; player++) {
            say("player p%d\nlink %d 60 %d\n" SELECT_CRATE, player, player * 150, 25 - player * 5);
            for (int step = 0; step < 90; step++) {
                ng_invent_gesture(&script);
                if (random_below(&script.random, 60) == 0)
                    say("select all\n");
                if (random_below(&script.random, 8) == 0)
                    say("%s\n", troubles[random_below(&script.random, NG_COUNT(troubles))]);
            }
        }
        rig r = start_quietly((ng_link_faults){.duplicate_percent = 5}, seed);
        rig_finish(&r);
        corrections += rig_stats(&r, 3).mispredictions;
        rig_free(&r);
    }
    cr_assert_gt(corrections, 50, "they hardly fought");
}

/// The world's hash at the start, and at the end.
static void play_alone(ng_link_faults link, uint64_t seed, uint64_t hashes[2], uint32_t *steps)
{
    rig r = start_quietly(link, seed);
    hashes[0] = rig_server_world(&r)->hash;
    rig_finish(&r);
    hashes[1] = rig_server_world(&r)->hash;
    *steps = ng_world_history(rig_server_world(&r), 1).steps.end;
    CHECK(rig_stats(&r, 0).mispredictions == 0, "seed %d: %s", (int)seed,
          rig_stats(&r, 0).last_misprediction);
    rig_free(&r);
}

Test(random, a_lone_player_is_never_corrected_and_can_undo_and_redo_everything)
{
    const ng_link_faults awful = {500, 100, 25, 5};
    uint32_t all_steps = 0;
    for (uint64_t seed = 0; seed < 12; seed++) {
        start_script(seed + 100);
        say("player a\n" SELECT_CRATE);
        for (int step = 0; step < 200; step++) {
            ng_invent_gesture(&script);
            if (random_below(&script.random, 100) == 0)
                say("select all\n");
        }
        say("cancel\nrepeat 200\nredo\nend\n");
        uint64_t built[2];
        uint64_t again[2];
        uint32_t steps = 0;
        play_alone((ng_link_faults){0}, seed, built, &steps);
        say("repeat 400\nundo\nend\n");
        play_alone(awful, seed, again, &steps);
        CHECK(again[1] == built[0] && built[1] != built[0], "seed %d was not undone", (int)seed);
        say("repeat 400\nredo\nend\n");
        play_alone(awful, seed, again, &steps);
        CHECK(again[1] == built[1], "seed %d was not redone", (int)seed);
        all_steps += steps;
    }
    cr_assert_gt(all_steps, 12 * 25, "only %u steps", all_steps);
}
