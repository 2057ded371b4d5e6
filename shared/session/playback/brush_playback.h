// Another player's drag of brushes, played back a little late. A brush's pose says nothing of its shape, so
// what is tracked is the drag's delta. That needs the brushes as they were at the press, which the world no
// longer has once the release has come, so the playback keeps them in a small world of its own.
#pragma once

#include "shared/session/playback/track.h"
#include "shared/sim/events/brush_drag.h"

/// All zero plays nothing.
typedef struct ng_brush_playback {
    ng_world *at_press;
    ng_player holder; // with the latest delta
    ng_track deltas;  // each is a key's position
    bool is_released;
    uint64_t outcome; // a hash of the brushes as the release left them
} ng_brush_playback;

/// A drag as it is drawn. It lasts until the world or the scene next changes.
typedef struct ng_shown_drag {
    const ng_world *world; // has the brushes that it starts from
    ng_ids held;           // not all need be brushes
    uint32_t player;
    ng_brush_drag drag;
} ng_shown_drag;

/// Leaves it all zero.
void ng_brush_playback_stop(ng_brush_playback *playback);

/// As the player grabs something. `time` is when that is to be shown.
void ng_brush_playback_start(ng_brush_playback *playback, const ng_world *world, const ng_player *holder,
                             ng_time time, ng_time now);
void ng_brush_playback_add(ng_brush_playback *playback, ng_drag_delta delta, ng_time time, ng_time now);

/// Once the world has the outcome.
void ng_brush_playback_release(ng_brush_playback *playback, const ng_world *world);

/// False once it has played to its end, or if a later change to the brushes has overtaken it.
bool ng_brush_playback_is_current(const ng_brush_playback *playback, const ng_world *world, ng_time now);

/// It must be current.
ng_shown_drag ng_brush_playback_sample(const ng_brush_playback *playback, ng_time now);

/// With no smoothing.
ng_shown_drag ng_shown_drag_of(const ng_world *world, const ng_player *holder);
