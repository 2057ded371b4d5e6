// Drawing a new brush: its base on a surface, and then its height. All of it is on the client, until the one
// action that adds the brush.
#pragma once

#include "client/view/camera.h"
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

/// Where a base would start, snapped. In an orthographic view it faces the camera, and with no surface there
/// it is level with the world's origin.
bool ng_draw_start_at(const ng_world *world, const ng_camera *camera, ng_screen_point point, int32_t snap,
                      ng_surface_point *found);

typedef enum ng_draw_stage {
    NG_DRAW_IDLE,
    NG_DRAW_BASE,
    NG_DRAW_HEIGHT,
} ng_draw_stage;

typedef struct ng_draw_tool {
    ng_draw_stage stage;
    ng_primitive primitive; // the caller sets its shape, its sides and its texture
    double outward;         // 1 or -1: the way along the primitive's axis that the surface faces

    // Of the height.
    bool is_head_on;      // it cannot be pointed at, so it goes by how far up the screen the cursor moves
    double cursor_offset; // what is added to the cursor's height
} ng_draw_tool;

void ng_draw_tool_begin(ng_draw_tool *tool, ng_surface_point at, int32_t snap);

/// A base that starts on an edge, such as the foot of a wall, goes onto whichever surface the cursor then
/// does.
void ng_draw_tool_follow_surface(ng_draw_tool *tool, const ng_world *world, ng_ray ray);

/// Moves the far corner of the base to the cursor.
void ng_draw_tool_follow_base(ng_draw_tool *tool, ng_ray ray, int32_t snap);
bool ng_draw_tool_has_base(const ng_draw_tool *tool);

/// Goes on to the height, which is `first` with the cursor where it is now.
void ng_draw_tool_raise(ng_draw_tool *tool, const ng_camera *camera, ng_screen_point point, double first);

/// The height is never 0.
void ng_draw_tool_follow_height(ng_draw_tool *tool, const ng_camera *camera, ng_screen_point point,
                                int32_t snap);

/// A negative one goes into the surface.
double ng_draw_tool_height(const ng_draw_tool *tool);
void ng_draw_tool_set_height(ng_draw_tool *tool, double height);

/// It borrows the texture's name.
ng_action ng_draw_tool_action(const ng_draw_tool *tool);
