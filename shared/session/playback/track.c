#include "shared/session/playback/track.h"

#include "shared/base/memory.h"
#include "shared/math/glm.h"

/// The next snapshot is due in two ticks, and may be lost.
#define PLAYOUT_DELAY (75 * NG_MILLISECOND)

/// Beyond this, the sender's clock has jumped or its backlog has just come through.
#define LONGEST_ADJUSTMENT (500 * NG_MILLISECOND)

/// How long a key that is already late takes to reach.
#define CATCH_UP (40 * NG_MILLISECOND)

ng_shown_pose ng_shown_from(ng_pose pose)
{
    return (ng_shown_pose){ng_point_vector(pose.position), ng_rotation_quaternion(pose.rotation),
                           .growth = ng_growth_vector(pose.growth)};
}

ng_shown_pose ng_shown_from_prop(ng_prop prop)
{
    ng_shown_pose pose = ng_shown_from(prop.pose);
    pose.travel = prop.travel;
    return pose;
}

ng_prop ng_shown_as_prop(ng_shown_pose pose, ng_prop prop)
{
    prop.pose = (ng_pose){ng_point_from(pose.position), ng_rotation_from(pose.rotation),
                          ng_growth_from(ng_add(pose.growth, ng_dv(1, 1, 1)))};
    prop.travel = ng_round(pose.travel, NG_POINT_LIMIT);
    return prop;
}

ng_bounds ng_shown_bounds(const ng_level *level, const ng_blobs *blobs, ng_shown_pose pose,
                          const ng_prop *prop)
{
    const ng_prop shown = ng_shown_as_prop(pose, *prop);
    return ng_prop_bounds(level, blobs, &shown);
}

ng_shown_pose ng_shown_between(ng_shown_pose from, ng_shown_pose to, double fraction)
{
    return (ng_shown_pose){ng_lerp(from.position, to.position, fraction),
                           glms_quat_nlerp(from.rotation, to.rotation, (float)fraction),
                           ng_lerp(from.growth, to.growth, fraction),
                           from.travel + (to.travel - from.travel) * fraction};
}

ng_time ng_playout_schedule(ng_playout *playout, uint32_t tick, ng_time now)
{
    playout->tick_time += (int32_t)(tick - playout->tick) * NG_SECOND / NG_TICKS_PER_SECOND;
    playout->tick = tick;
    const ng_time shortfall = now + PLAYOUT_DELAY - (playout->tick_time + playout->delay);
    // Quick to grow and slow to shrink, so that it settles on the worst of the jitter.
    if (!playout->started || llabs(shortfall) > LONGEST_ADJUSTMENT)
        playout->delay += shortfall;
    else
        playout->delay += shortfall > 0 ? shortfall / 8 : shortfall / 32;
    playout->started = true;
    return playout->tick_time + playout->delay;
}

static void push(ng_track *track, ng_keyframe key, ng_time now)
{
    size_t passed = 0;
    while (passed + 1 < track->count && track->keys[passed + 1].time <= now)
        passed++;
    ng_drop_front(track->keys, &track->count, passed, sizeof(ng_keyframe));
    track->count += track->count < NG_TRACK_KEYS;
    track->keys[track->count - 1] = key;
}

void ng_track_add(ng_track *track, ng_keyframe key, ng_time now)
{
    // Motion that has stopped starts again from now, not from when it stopped.
    if (track->count > 0 && !ng_track_is_playing(track, now)) {
        push(track, (ng_keyframe){now, track->keys[track->count - 1].pose}, now);
        key.time = key.time > now + CATCH_UP ? key.time : now + CATCH_UP;
    }
    if (track->count > 0 && key.time <= track->keys[track->count - 1].time)
        key.time = track->keys[track->count - 1].time + NG_MILLISECOND;
    push(track, key, now);
}

ng_shown_pose ng_track_sample(const ng_track *track, ng_time now)
{
    const ng_keyframe *from = track->keys;
    const ng_keyframe *last = &track->keys[track->count - 1];
    while (from < last && from[1].time <= now)
        from++;
    if (from == last || now <= from->time)
        return from->pose;
    return ng_shown_between(from->pose, from[1].pose,
                            (double)(now - from->time) / (double)(from[1].time - from->time));
}
