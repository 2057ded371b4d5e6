// Moving a walker's box along whatever it meets, and finding what holds it up.
#pragma once

#include "shared/sim/move/box_trace.h"

/// The least upward part of the normal of ground that can be stood on: a slope of about 45 degrees.
#define NG_LEAST_GROUND_NORMAL 0.7

typedef enum ng_slide_mode {
    NG_SLIDE_IN_AIR,
    NG_SLIDE_ON_GROUND, // a slope that is too steep is an upright wall
} ng_slide_mode;

typedef struct ng_slide {
    ng_dvec feet;
    ng_dvec move; // what the contacts have left of the whole move, and so of the velocity
    bool is_blocked, has_met_ground;
} ng_slide;

ng_slide ng_box_slide(const ng_box_tracer *tracer, ng_dvec feet, ng_dvec move, ng_slide_mode mode);

typedef struct ng_descent {
    ng_dvec feet;
    bool is_hit;
    bool can_stand; // on ground, or between steep slopes that hold it up together
} ng_descent;

/// Lowers the box by up to `distance`. It looks NG_GROUND_GAP further, for what holds it up.
ng_descent ng_box_descend(const ng_box_tracer *tracer, ng_dvec feet, double distance);

/// In units.
#define NG_GROUND_GAP 0.25
