// Contact shadows. Each prop darkens the floor round its foot and straight below it, which
// shows whether it rests or floats, and over what.
#pragma once

#include "client/render/canvas/shader.h"
#include "client/render/occlusion.h"
#include "shared/session/playback/track.h"
#include "shared/sim/world/world.h"

typedef struct ng_shadow {
    vec3s centre; // of the prop's bounds, from the eye
    versors rotation;
    vec3s half;      // in its own axes
    vec3s low, high; // of the box that it is drawn in, from the eye
    float underside; // how far that is below the centre...
    float depth;     // ...and how far below that the shadow reaches
    float strength;
} ng_shadow;

typedef struct ng_shadows {
    GLuint program, layout, buffer;
    NG_ARRAY(ng_shadow) queued;
} ng_shadows;

bool ng_shadows_init(ng_shadows *shadows, ng_error *error);
void ng_shadows_free(ng_shadows *shadows);

/// False only if no prop inside `bounds` has a shadow that shows.
bool ng_shadows_may_show(const ng_occlusion *occlusion, ng_bounds bounds);

/// Queues the prop's shadow, unless none of it would show.
void ng_shadows_add(ng_shadows *shadows, const ng_world *world, const ng_occlusion *occlusion,
                    const ng_prop *prop, ng_shown_pose pose, double strength);

/// Darkens the scene whose depth is in `depth_texture`, and empties the queue.
void ng_shadows_draw(ng_shadows *shadows, const ng_camera *camera, GLuint depth_texture);
