#include "tools/lagsim/walk/wander.h"

#include "shared/base/hash.h"
#include "shared/base/time.h"
#include "shared/math/trig.h"
#include "shared/os/json.h"
#include "shared/sim/edit/step.h"
#include "shared/sim/move/player_move.h"
#include "tools/lagsim/walk/walk_audit.h"

#include <inttypes.h>

#define PLAYER 1

// In ticks.
#define USUAL_START_PERIOD ((int64_t)15 * NG_TICKS_PER_SECOND)
#define LONGEST_STILLNESS 10 // of a walker who is falling, or who runs with nothing in the way

// In units.
#define ROOM_TO_SPARE 0.1
#define LOOK_AHEAD 6.0

/// Each is half as far as the last, since two corners may pinch the way just where the box is.
#define LOOKS_AHEAD 9

typedef struct wanderer {
    ng_world *world;
    ng_random random;
    ng_wander_totals *totals;
    ng_command command;
    int32_t turn;       // of the heading, at each tick
    uint32_t jump_odds; // one tick in so many; 0 for none
    int32_t still_for;
} wanderer;

static uint32_t below(wanderer *w, size_t count)
{
    return (uint32_t)(ng_random_bits(&w->random) % count);
}

static ng_walker walker_of(const wanderer *w)
{
    return ng_world_player(w->world, PLAYER)->status.walker;
}

static ng_dvec choose_eye(wanderer *w)
{
    const ng_level *level = w->world->level;
    if (level->initial_props.count > 0 && below(w, 2) == 0) {
        const ng_prop *prop = &level->initial_props.items[below(w, level->initial_props.count)];
        return ng_add(ng_point_vector(prop->pose.position), ng_dv(0, 0, NG_WALKER_EYE / 2));
    }
    if (level->brushes.count == 0 || below(w, 8) == 0)
        return ng_point_vector(level->start_eye);
    const ng_bounds bounds = level->brushes.items[below(w, level->brushes.count)].hull->bounds;
    return ng_along(ng_bounds_centre(bounds), ng_unit_axis(2), ng_bounds_half(bounds).z + NG_WALKER_EYE);
}

static void start_afresh(wanderer *w)
{
    const ng_point eye = ng_point_from(choose_eye(w));
    ng_command command = {.input = w->command.input, .action = {NG_ACTION_GOTO, .destination = eye}};
    command.input.walk.ticks = 0;
    ng_step(w->world, PLAYER, &command, NULL);
    w->totals->starts++;
    w->totals->starts_in_solids += !ng_point_equal(walker_of(w).feet, ng_walker_at(eye).feet);
    w->still_for = 0;
}

/// Often along an axis or a diagonal, as seams are.
static void choose_keys(wanderer *w)
{
    ng_walk_input *keys = &w->command.input.walk;
    if (below(w, 40) == 0) {
        const uint32_t headings = below(w, 3) == 0 ? 8 : NG_FULL_TURN;
        keys->heading = (int32_t)(below(w, headings) * (NG_FULL_TURN / headings));
        keys->runs = below(w, 8) != 0;
        w->turn = below(w, 3) == 0 ? (int32_t)below(w, 601) - 300 : 0;
        w->jump_odds = below(w, 2) == 0 ? 1 + below(w, 60) : 0;
    }
    keys->heading = (keys->heading + w->turn + NG_FULL_TURN) % NG_FULL_TURN;
    keys->jumps = w->jump_odds > 0 && below(w, w->jump_odds) == 0;
}

static bool is_way_clear(const wanderer *w, ng_dvec feet)
{
    const ng_sincos heading = ng_sincos_degrees(ng_degrees(w->command.input.walk.heading));
    for (int halvings = 0; halvings < LOOKS_AHEAD; halvings++) {
        const double ahead = LOOK_AHEAD / (1 << halvings);
        const double spare = ng_min(ahead / 2, ROOM_TO_SPARE);
        const ng_dvec there = ng_add(feet, ng_dv(heading.cos * ahead, heading.sin * ahead, 2 * spare));
        if (ng_is_box_in_solid(w->world, ng_bounds_grown(ng_walker_box(there), spare)))
            return false;
    }
    return true;
}

static bool is_wedged(wanderer *w, const ng_walker *before, const ng_walker *after)
{
    const bool should_move = after->state == NG_FALLING || w->command.input.walk.runs;
    w->still_for = should_move && ng_point_equal(before->feet, after->feet) ? w->still_for + 1 : 0;
    return w->still_for == LONGEST_STILLNESS &&
           (after->state == NG_FALLING || is_way_clear(w, ng_point_vector(after->feet)));
}

static ng_dvec middle_of(const ng_walker *walker)
{
    return ng_bounds_centre(ng_walker_box(ng_point_vector(walker->feet)));
}

static bool run_tick(wanderer *w, ng_error *violation)
{
    const ng_walker before = walker_of(w);
    choose_keys(w);
    ng_step(w->world, PLAYER, &w->command, NULL);
    const ng_walker after = walker_of(w);
    const ng_dvec move = ng_sub(middle_of(&after), middle_of(&before));
    const bool has_returned = before.state == NG_FALLING && after.state == NG_HOVERING;
    const bool was_standing = before.state == NG_STANDING;
    w->totals->ticks++;
    w->totals->void_falls += has_returned;
    w->totals->jumps += was_standing && after.velocity.z > 0;
    w->totals->steps_up += was_standing && after.state == NG_STANDING && move.z > NG_STEP_HEIGHT / 3;
    w->totals->distance += has_returned ? 0 : ng_length(move);
    const ng_dvec feet = ng_point_vector(after.feet);
    if (!has_returned && ng_is_solid_between(w->world, middle_of(&before), middle_of(&after)))
        return ng_fail(violation, "the walker passed through a solid, to %.6f %.6f %.6f", feet.x, feet.y,
                       feet.z);
    return !is_wedged(w, &before, &after) ||
           ng_fail(violation, "the walker is wedged at %.6f %.6f %.6f, %s and heading %.2f", feet.x, feet.y,
                   feet.z, after.state == NG_FALLING ? "falling" : "running",
                   ng_degrees(w->command.input.walk.heading));
}

bool ng_wander(ng_world *world, ng_wander_desc desc, ng_wander_totals *totals, ng_error *violation)
{
    const ng_name name = {"the walker"};
    ng_step(world, PLAYER, &(ng_command){.action = {NG_ACTION_JOIN, .join = {&name, .next_serial = 1}}},
            NULL);
    wanderer w = {
        world, {.seed = desc.seed}, totals, .command.input = ng_world_player(world, PLAYER)->status.input};
    w.command.input.walk = (ng_walk_input){.is_on = true, .ticks = 1};
    ng_error cause;
    for (int64_t tick = 0; tick < desc.ticks; tick++) {
        if (tick % desc.ticks_per_start == 0)
            start_afresh(&w);
        if (!run_tick(&w, &cause) || !ng_audit_walker(world, ng_world_player(world, PLAYER), &cause))
            return ng_fail(violation, "at tick %" PRId64 " of seed %" PRIu64 ", %s", tick, desc.seed,
                           cause.message);
    }
    return true;
}

static void print_totals(const ng_wander_totals *sum, bool passed, bool json)
{
    if (json) {
        ng_json_print(
            json_pack("{sb sI sf sI sI sI sI sI}", "passed", passed, "ticks", (json_int_t)sum->ticks,
                      "distance", sum->distance, "starts", (json_int_t)sum->starts, "starts_in_solids",
                      (json_int_t)sum->starts_in_solids, "jumps", (json_int_t)sum->jumps, "steps_up",
                      (json_int_t)sum->steps_up, "void_falls", (json_int_t)sum->void_falls));
        return;
    }
    printf("%s in %" PRId64 " ticks and %.0f units of walking\n\n", passed ? "No violation" : "FAILED",
           sum->ticks, sum->distance);
    printf("starts  in solids     jumps  steps up  void falls\n");
    printf("%6" PRId64 "  %9" PRId64 "  %8" PRId64 "  %8" PRId64 "  %10" PRId64 "\n", sum->starts,
           sum->starts_in_solids, sum->jumps, sum->steps_up, sum->void_falls);
}

bool ng_wander_and_report(ng_level_files files, uint64_t seed, double hours, bool json, ng_error *error)
{
    ng_level *level = ng_level_load(files, NULL, error);
    if (level == NULL)
        return false;
    ng_world *world = ng_world_create(level);
    NG_EACH (const ng_prop, prop, level->initial_props)
        if (!ng_kind_is_entity(ng_prop_kind(level, prop))) // which stops nobody
            ng_step(world, 0, &(ng_command){.action = ng_spawn_action(prop)}, NULL);
    const ng_wander_desc desc = {seed, (int64_t)ceil(hours * 3600 * NG_TICKS_PER_SECOND), USUAL_START_PERIOD};
    ng_wander_totals totals = {0};
    const bool passed = ng_wander(world, desc, &totals, error);
    print_totals(&totals, passed, json);
    ng_world_destroy(world);
    ng_level_destroy(level);
    return passed;
}
