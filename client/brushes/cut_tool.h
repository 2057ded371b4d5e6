// The plane by which brushes are cut, from two or three points on the selection. All of it is on the client,
// until the one action that cuts.
#pragma once

#include "client/brushes/brush_mouse.h"
#include "client/brushes/draw_tool.h"

#define NG_CUT_POINTS 3

typedef enum ng_kept_side {
    NG_KEEP_BOTH,
    NG_KEEP_FRONT, // that the plane's normal points into
    NG_KEEP_BACK,
    NG_KEPT_SIDE_COUNT,
} ng_kept_side;

/// All zero has no points.
typedef struct ng_cut_tool {
    ng_surface_point points[NG_CUT_POINTS];
    size_t count;
    size_t held; // the point that follows the mouse, from 1; or 0
    ng_kept_side keeps;
} ng_cut_tool;

/// The point of the grid that is under the cursor: on the selection, or else in the plane of the last point.
/// In an orthographic view it is anywhere, at the depth of the selection. False if there is none.
bool ng_cut_point_at(const ng_cut_tool *tool, const ng_brush_mouse *mouse, ng_surface_point *found);

/// Takes hold of the point that is there, or else adds one; a fourth starts afresh. False if neither.
bool ng_cut_tool_press(ng_cut_tool *tool, const ng_brush_mouse *mouse);
void ng_cut_tool_follow(ng_cut_tool *tool, const ng_brush_mouse *mouse);

/// A drag from the first point ends in the second.
void ng_cut_tool_release(ng_cut_tool *tool, const ng_brush_mouse *mouse);

/// With two points it stands square to the face that they are on. The normal is zero if there is no plane.
ng_plane ng_cut_tool_plane(const ng_cut_tool *tool);

/// There must be two points or three.
ng_action ng_cut_tool_action(const ng_cut_tool *tool);
