// Drawing a new brush: its base on a surface, and then its height. All of it is on the client, until the one
// action that adds the brush.
#pragma once

#include "shared/brush/primitives.h"
#include "shared/sim/edit/action.h"

#define NG_USUAL_CYLINDER_SIDES 8

typedef struct ng_surface_point {
    ng_dvec point, normal;
} ng_surface_point;

/// Where the ray meets a solid brush or a prop; or else the level plane at the height `ground`. False if it
/// meets neither.
bool ng_surface_along(const ng_world *world, ng_ray ray, double ground, ng_surface_point *found);

/// To multiples of `snap` steps, or with no snap to whole units. A level or upright surface is not left.
ng_dvec ng_surface_point_snapped(ng_surface_point at, int32_t snap);

typedef enum ng_draw_stage {
    NG_DRAW_IDLE,
    NG_DRAW_BASE,
    NG_DRAW_HEIGHT,
} ng_draw_stage;

typedef struct ng_draw_tool {
    ng_draw_stage stage;
    ng_primitive primitive; // the caller sets its shape, its sides and its texture
    double outward;         // 1 or -1: the way along the primitive's axis that the surface faces
} ng_draw_tool;

void ng_draw_tool_begin(ng_draw_tool *tool, ng_surface_point at, int32_t snap);

/// Moves the far corner of the base, or the top, to the cursor.
void ng_draw_tool_follow(ng_draw_tool *tool, ng_ray ray, int32_t snap);

/// A negative one goes into the surface.
void ng_draw_tool_set_height(ng_draw_tool *tool, double height);

/// It borrows the texture's name.
ng_action ng_draw_tool_action(const ng_draw_tool *tool);
