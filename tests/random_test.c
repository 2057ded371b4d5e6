// Players who do anything at all, from a seed.
#include "shared/sim/handles.h"
#include "tests/support/rig.h"

#include <stdarg.h>

SUITE(random);

#define WORLD ONE_CRATE "prop drawer 40 60 18\nprop door -60 40 48\n"

static struct {
    char text[1 << 17];
    size_t used;
} script;

static void say(const char *format, ...) NG_PRINTF(1);

static void say(const char *format, ...)
{
    va_list arguments;
    va_start(arguments, format);
    script.used +=
        (size_t)vsnprintf(script.text + script.used, sizeof(script.text) - script.used, format, arguments);
    va_end(arguments);
    CHECK(script.used < sizeof(script.text), "the script is too long");
}

#define ONE_OF(random, ...) \
    ((const char *const[]){__VA_ARGS__}[random_below(random, NG_COUNT(((const char *const[]){__VA_ARGS__})))])

static void say_drag(ng_random *random, ng_dvec by)
{
    const ng_handle handle = NG_HANDLE_MOVE_X + random_below(random, NG_HANDLE_LAST_OF_SELECTION);
    say("grab %s\n", random_below(random, 8) == 0 ? "control" : ng_handle_describe(handle)->name);
    say("drag %g %g %g 9\n", by.x / 6, by.y / 6, by.z / 10);
    say("%s\n",
        ONE_OF(random, "release", "release", "release", "cancel", "type 1.25", "type x", "undo\nrelease"));
}

static void say_step(ng_random *random)
{
    const ng_dvec at = random_vector(random, 50);
    switch (random_below(random, 12)) {
    case 0:
        say("tool place %s\nyaw %g\naim %g %g 0 4\nclick\n",
            ONE_OF(random, "crate", "stool", "picture", "drawer", "ramp"), at.z, at.x, at.y);
        break;
    case 1:
    case 2:
        say("tool select\naim %g %g 16\nclick\n", at.x / 2, at.y / 2);
        break;
    case 3:
        say("tool select\naim -99 0 140\nbox %g -99 0 3\n", at.x);
        break;
    case 4:
        say("aim %g %g 16\npick-up\naim %g %g 0 5\n%s\n", at.x / 2, at.y / 2, at.y, at.z,
            ONE_OF(random, "click", "click", "cancel"));
        break;
    case 5:
        say("%s\n", ONE_OF(random, "add on", "add off", "add off", "fine on", "fine off", "tilt on",
                           "mount on", "mount off", "space local", "space world", "snap 8 15",
                           "snap 4 10 absolute", "snap 0 0", "snap scale 0.25", "select all"));
        break;
    case 6:
    case 7:
        say("%s\n", ONE_OF(random, "undo", "undo", "redo", "undo\nundo\nredo", "delete", "duplicate", "drop",
                           "deselect"));
        break;
    default:
        say_drag(random, at);
    }
}

static rig start_quietly(ng_link_faults link, uint64_t seed)
{
    rig r = rig_start((rig_desc){script.text, link, seed});
    NG_EACH (ng_actor, actor, r.sim->troupe->actors)
        actor->puppet.log = NULL; // many grabs find nothing to grab
    return r;
}

static void check_holds(const ng_world *world)
{
    for (size_t i = 0; i < world->props.count; i++) {
        const ng_prop *prop = ng_world_prop_at(world, i);
        const ng_player *holder = ng_world_player(world, prop->holder);
        CHECK(prop->holder == 0 ||
                  (holder != NULL && ng_is_holding(holder) &&
                   (ng_id_equal(holder->control, prop->id) || ng_is_selected(world, prop->holder, prop->id))),
              "a prop is held by someone who does not hold it");
    }
}

Test(random, players_who_fight_on_bad_links_always_converge)
{
    uint64_t corrections = 0;
    for (uint64_t seed = 0; seed < 16; seed++) {
        ng_random random = {.seed = seed};
        script.used = 0;
        say(WORLD);
        for (int player = 0; player < 4; player++) {
            say("player p%d\nlink %d 60 %d\n" SELECT_CRATE, player, player * 150, 25 - player * 5);
            for (int step = 0; step < 90; step++) {
                say_step(&random);
                if (random_below(&random, 8) == 0)
                    say("%s\n", ONE_OF(&random, "outage 12", "freeze 12", "outage 180",
                                       "grab move-z\nfreeze 180\nrelease"));
            }
        }
        rig r = start_quietly((ng_link_faults){.duplicate_percent = 5}, seed);
        while (rig_step(&r)) {
            check_holds(rig_server_world(&r));
            check_holds(rig_world(&r, 3));
        }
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
    *steps = ng_world_player(rig_server_world(&r), 1)->history.end;
    CHECK(rig_stats(&r, 0).mispredictions == 0, "seed %d: %s", (int)seed,
          rig_stats(&r, 0).last_misprediction);
    rig_free(&r);
}

Test(random, a_lone_player_is_never_corrected_and_can_undo_and_redo_everything)
{
    const ng_link_faults awful = {500, 100, 25, 5};
    uint32_t all_steps = 0;
    for (uint64_t seed = 0; seed < 12; seed++) {
        ng_random random = {.seed = seed + 100};
        script.used = 0;
        say(WORLD "player a\n" SELECT_CRATE);
        for (int step = 0; step < 200; step++)
            say_step(&random);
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
