#include "shared/sim/move/player_move.h"

#include "shared/base/time.h"
#include "shared/math/trig.h"
#include "shared/sim/move/free_place.h"
#include "shared/sim/move/slide.h"

// In units and seconds.
#define TICK (1.0 / NG_TICKS_PER_SECOND)
#define GRAVITY 800.0
#define JUMP_SPEED 270.0
#define GROUND_ACCELERATION 4800.0 // and braking
#define AIR_ACCELERATION 800.0
#define VOID_SPEED 1200.0 // of a fall that is given up, if there is nothing below

/// How far past a steep edge a step's level top is looked for.
#define STEP_DEPTH NG_STEP_HEIGHT

/// The farthest that a step, or the look for the ground, goes down.
#define STEP_DOWN (NG_STEP_HEIGHT + NG_GROUND_GAP)

/// A way over a step must gain more than this on the way beside it.
#define LEAST_GAIN (1.0 / 256)

/// A walker in the middle of a tick, before it is rounded.
typedef struct player_motion {
    ng_dvec feet, velocity;
    ng_walker_state state;
} player_motion;

ng_walker ng_walker_at(ng_point eye)
{
    return (ng_walker){.feet = ng_point_add(eye, ng_point_from(ng_dv(0, 0, -NG_WALKER_EYE))),
                       .state = NG_HOVERING};
}

ng_point ng_walker_eye(const ng_walker *walker)
{
    return ng_point_add(walker->feet, ng_point_from(ng_dv(0, 0, NG_WALKER_EYE)));
}

bool ng_walker_is_at_rest(const ng_walker *walker)
{
    return walker->state != NG_FALLING && ng_point_equal(walker->velocity, (ng_point){0});
}

static ng_dvec level_part(ng_dvec v)
{
    return ng_dv(v.x, v.y, 0);
}

/// Takes the level part of the velocity towards what the keys ask for, so no way of pressing them is faster.
static ng_dvec steer(ng_dvec velocity, ng_walk_input input, double acceleration)
{
    const ng_sincos heading = ng_sincos_degrees(ng_degrees(input.heading));
    const ng_dvec wanted = ng_scale(ng_dv(heading.cos, heading.sin, 0), input.runs ? NG_RUN_SPEED : 0);
    const ng_dvec change = ng_sub(wanted, level_part(velocity));
    const double most = acceleration * TICK;
    return ng_along(velocity, change, most / ng_max(ng_length(change), most));
}

/// Whether a steep edge that the box has been lowered onto is that of a step: a bevel, or a bump in terrain.
static bool is_edge_of_step(const ng_box_tracer *tracer, ng_dvec raised, ng_dvec move)
{
    const ng_dvec onwards = ng_scale(ng_normalize(move), STEP_DEPTH);
    const ng_dvec beyond = ng_along(raised, onwards, ng_box_trace(tracer, raised, onwards).fraction);
    return ng_box_descend(tracer, beyond, NG_STEP_HEIGHT).can_stand;
}

/// Tries the move from a step higher up. If that gets further than `*slide`, it takes its place.
static bool step_up(const ng_box_tracer *tracer, ng_dvec feet, ng_dvec move, ng_slide *slide)
{
    const double rise = NG_STEP_HEIGHT * ng_box_trace(tracer, feet, ng_dv(0, 0, NG_STEP_HEIGHT)).fraction;
    const ng_slide raised = ng_box_slide(tracer, ng_add(feet, ng_dv(0, 0, rise)), move, NG_SLIDE_ON_GROUND);
    if (ng_dot(ng_sub(raised.feet, slide->feet), ng_normalize(move)) <= LEAST_GAIN)
        return false;
    const ng_descent landing = ng_box_descend(tracer, raised.feet, rise + STEP_DOWN);
    if (!landing.can_stand && !(landing.is_hit && is_edge_of_step(tracer, raised.feet, move)))
        return false;
    *slide = raised;
    slide->feet = landing.feet;
    return true;
}

static player_motion walk(const ng_box_tracer *tracer, player_motion m)
{
    const ng_dvec move = ng_scale(m.velocity, TICK);
    ng_slide slide = ng_box_slide(tracer, m.feet, move, NG_SLIDE_ON_GROUND);
    const ng_descent ground = slide.is_blocked && step_up(tracer, m.feet, move, &slide)
                                  ? (ng_descent){slide.feet, true, true}
                                  : ng_box_descend(tracer, slide.feet, STEP_DOWN);
    return (player_motion){ground.can_stand ? ground.feet : slide.feet,
                           level_part(ng_scale(slide.move, 1 / TICK)),
                           ground.can_stand ? NG_STANDING : NG_FALLING};
}

/// Half of the tick's gravity comes before the move and half after, which follows the parabola exactly.
static player_motion fall(const ng_box_tracer *tracer, player_motion m)
{
    const double half_gravity = GRAVITY * TICK / 2;
    const double rise = ng_max(m.velocity.z - half_gravity, -NG_FASTEST_WALKER);
    const ng_slide slide = ng_box_slide(
        tracer, m.feet, ng_scale(ng_dv(m.velocity.x, m.velocity.y, rise), TICK), NG_SLIDE_IN_AIR);
    ng_dvec velocity = ng_scale(slide.move, 1 / TICK);
    if (slide.has_met_ground || rise <= 0) {
        const ng_descent ground =
            ng_box_descend(tracer, slide.feet, slide.has_met_ground ? STEP_DOWN : NG_GROUND_GAP);
        if (ground.can_stand)
            return (player_motion){ground.feet, level_part(velocity), NG_STANDING};
    }
    velocity.z = ng_min(velocity.z, ng_max(rise, 0)) - half_gravity; // a steep slope throws nobody up
    return (player_motion){slide.feet, velocity, NG_FALLING};
}

static player_motion hover(const ng_box_tracer *tracer, player_motion m)
{
    const ng_slide slide = ng_box_slide(tracer, m.feet, ng_scale(m.velocity, TICK), NG_SLIDE_ON_GROUND);
    return (player_motion){slide.feet, level_part(ng_scale(slide.move, 1 / TICK)), NG_HOVERING};
}

/// What the keys do, before anything is in the way.
static player_motion take_keys(const ng_walker *walker, ng_walk_input input)
{
    player_motion m = {ng_point_vector(walker->feet), ng_point_vector(walker->velocity), walker->state};
    if (m.state == NG_STANDING && input.jumps) {
        m.velocity.z = JUMP_SPEED;
        m.state = NG_FALLING;
    }
    if (m.state != NG_FALLING || input.runs)
        m.velocity = steer(m.velocity, input, m.state == NG_FALLING ? AIR_ACCELERATION : GROUND_ACCELERATION);
    return m;
}

/// Holds every place where the feet may be tried in this tick.
static ng_bounds reach_of(player_motion m)
{
    const double move = ng_length(m.velocity) * TICK * 1.5 + 1; // a slope adds height to it
    const double aside = move + (m.state == NG_STANDING ? STEP_DEPTH : 0);
    const double above = move + (m.state == NG_STANDING ? NG_STEP_HEIGHT : 0);
    return (ng_bounds){ng_sub(m.feet, ng_dv(aside, aside, move + STEP_DOWN)),
                       ng_add(m.feet, ng_dv(aside, aside, above))};
}

static ng_point rounded_velocity(ng_dvec velocity)
{
    const int32_t most = NG_FASTEST_WALKER * NG_STEPS_PER_UNIT;
    const ng_dvec steps = ng_scale(velocity, NG_STEPS_PER_UNIT);
    return (ng_point){ng_round(steps.x, most), ng_round(steps.y, most), ng_round(steps.z, most)};
}

/// False if the walker is in a solid, and there is no way out.
static bool make_free(ng_box_tracer *tracer, ng_walker *walker)
{
    const ng_dvec feet = ng_point_vector(walker->feet);
    ng_box_tracer_gather(tracer, (ng_bounds){feet, feet});
    return ng_box_lodged_in(tracer, feet) == NULL || ng_find_free_place(tracer->collision, &walker->feet);
}

/// The walker must be free, and stays so.
static ng_walker run_tick(ng_box_tracer *tracer, ng_walker walker, ng_walk_input input)
{
    if (walker.state == NG_HOVERING &&
        ng_box_has_solid_below(tracer->collision, ng_point_vector(walker.feet)))
        walker = (ng_walker){NG_FALLING, walker.feet, walker.velocity, walker.feet};
    player_motion m = take_keys(&walker, input);
    ng_box_tracer_gather(tracer, reach_of(m));
    m = (m.state == NG_STANDING ? walk : m.state == NG_FALLING ? fall : hover)(tracer, m);
    ng_walker moved = {m.state, walker.feet, rounded_velocity(m.velocity), {0}};
    ng_box_round(tracer, m.feet, &moved.feet); // or else it stays where it was
    if (m.state == NG_FALLING)
        moved.foothold = walker.state == NG_FALLING ? walker.foothold : walker.feet;
    if (m.velocity.z > -VOID_SPEED || ng_box_has_solid_below(tracer->collision, ng_point_vector(moved.feet)))
        return moved;
    ng_walker returned = {NG_HOVERING, .feet = moved.foothold};
    return make_free(tracer, &returned) ? returned : (ng_walker){NG_HOVERING, .feet = moved.feet};
}

ng_walker ng_player_move(ng_walker walker, ng_walk_input input, const ng_collision *collision)
{
    ng_box_tracer tracer = {.collision = collision};
    if (make_free(&tracer, &walker))
        for (int32_t tick = 0; tick < input.ticks; tick++)
            walker = run_tick(&tracer, walker, input);
    else
        walker = (ng_walker){NG_HOVERING, .feet = walker.feet};
    ng_box_tracer_free(&tracer);
    return walker;
}
