// Smooth motion from updates that come in bursts: poses are played back a little late, at the pace
// of the clock of the player who made them.
#pragma once

#include "shared/base/time.h"
#include "shared/sim/world/prop.h"

#define NG_TRACK_KEYS 24

/// A pose as it is drawn, which may lie between the simulation's steps.
typedef struct ng_shown_pose {
    ng_dvec position;
    versors rotation;
    ng_dvec growth;
    double travel; // of a prop's control
} ng_shown_pose;

typedef struct ng_keyframe {
    ng_time time;
    ng_shown_pose pose;
} ng_keyframe;

/// All zero is empty.
typedef struct ng_track {
    ng_keyframe keys[NG_TRACK_KEYS];
    size_t count;
} ng_track;

/// Maps one player's ticks to local time. All zero is a new one.
typedef struct ng_playout {
    bool started;
    uint32_t tick;
    ng_time tick_time; // `tick` as a time, which unlike it does not wrap
    ng_time delay;
} ng_playout;

ng_shown_pose ng_shown_from(ng_pose pose);
ng_shown_pose ng_shown_from_prop(ng_prop prop);

/// `prop` as it is shown, to the nearest step.
ng_prop ng_shown_as_prop(ng_shown_pose pose, ng_prop prop);
ng_bounds ng_shown_bounds(const ng_level *level, const ng_blobs *blobs, ng_shown_pose pose,
                          const ng_prop *prop);

ng_shown_pose ng_shown_between(ng_shown_pose from, ng_shown_pose to, double fraction);

/// When to show what happened at `tick`, given that it arrived `now`.
ng_time ng_playout_schedule(ng_playout *playout, uint32_t tick, ng_time now);

void ng_track_add(ng_track *track, ng_keyframe key, ng_time now);

/// The track must not be empty. It holds still before its first key and after its last.
ng_shown_pose ng_track_sample(const ng_track *track, ng_time now);

static inline bool ng_track_is_playing(const ng_track *track, ng_time now)
{
    return track->count > 0 && track->keys[track->count - 1].time > now;
}
