#include "shared/session/predict/walk_camera.h"

#include "shared/sim/move/player_move.h"

/// In seconds: the time in which an error shrinks by a factor of e.
#define EASING_TIME 0.06

/// In units. The camera jumps rather than glide further than this.
#define LONGEST_GLIDE 192.0

/// How much a walker can rise or sink on a slope, for each unit that it runs.
#define STEEPEST_GROUND 1.05

ng_walk_camera ng_walk_camera_make(ng_walker walker, ng_time now)
{
    return (ng_walk_camera){walker, .from = now, .until = now, .eased_at = now};
}

static ng_dvec error_at(const ng_walk_camera *camera, ng_time now)
{
    const double seconds = ng_max(ng_time_to_seconds(now - camera->eased_at), 0);
    return ng_scale(camera->error, exp(-seconds / EASING_TIME));
}

static void ease_in(ng_walk_camera *camera, ng_dvec jump, ng_time now)
{
    const ng_dvec error = ng_sub(error_at(camera, now), jump);
    camera->error = ng_length(error) <= LONGEST_GLIDE ? error : ng_dv(0, 0, 0);
    camera->eased_at = now;
}

static ng_dvec move_to(const ng_walk_camera *camera, const ng_walker *walker)
{
    return ng_sub(ng_point_vector(walker->feet), ng_point_vector(camera->walker.feet));
}

void ng_walk_camera_correct(ng_walk_camera *camera, ng_walker walker, ng_time now)
{
    if (!ng_point_equal(walker.feet, camera->walker.feet))
        ease_in(camera, move_to(camera, &walker), now);
    camera->walker = walker;
}

/// The part of a move that the walker's speed does not explain.
static ng_dvec sudden_part(const ng_walker *before, const ng_walker *after, ng_dvec move, double seconds)
{
    const double speed =
        ng_max(ng_length(ng_point_vector(before->velocity)), ng_length(ng_point_vector(after->velocity)));
    const double run = ng_length(ng_dv(move.x, move.y, 0));
    const double farthest = (speed + NG_RUN_SPEED) * seconds;
    if (run > farthest || fabs(move.z) > farthest + NG_STEP_HEIGHT)
        return move;
    const bool is_on_ground = before->state == NG_STANDING && after->state == NG_STANDING;
    return ng_dv(0, 0, is_on_ground && fabs(move.z) > run * STEEPEST_GROUND ? move.z : 0);
}

void ng_walk_camera_advance(ng_walk_camera *camera, ng_walker walker, ng_time from, ng_time until)
{
    const ng_dvec move = move_to(camera, &walker);
    const ng_dvec sudden = sudden_part(&camera->walker, &walker, move, ng_time_to_seconds(until - from));
    if (ng_length(sudden) > 0)
        ease_in(camera, sudden, from > camera->eased_at ? from : camera->eased_at);
    camera->walker = walker;
    camera->stride = ng_sub(move, sudden);
    camera->from = from;
    camera->until = until;
}

ng_point ng_walk_camera_offset(const ng_walk_camera *camera, ng_time now)
{
    const double share_left =
        now < camera->until ? (double)(camera->until - now) / (double)(camera->until - camera->from) : 0;
    const ng_dvec steps =
        ng_scale(ng_along(error_at(camera, now), camera->stride, -share_left), NG_STEPS_PER_UNIT);
    return (ng_point){ng_round(steps.x, NG_LONGEST_MOVE), ng_round(steps.y, NG_LONGEST_MOVE),
                      ng_round(steps.z, NG_LONGEST_MOVE)};
}
