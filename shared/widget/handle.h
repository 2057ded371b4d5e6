// A handle once it has a place in the world: its axes, and how it looks to a player.
#pragma once

#include "shared/widget/widget.h"

/// Where a gizmo sits, and which way its axes point.
typedef struct ng_gizmo_frame {
    ng_point pivot;
    ng_rotation axes;
} ng_gizmo_frame;

/// A player's camera and cursor, decoded.
typedef struct ng_pointer {
    ng_point eye;
    ng_dvec direction, forward;       // of the cursor's ray, and of the camera
    ng_view backward;                 // against `forward`, which is the way that NG_AXIS_VIEW points
    int32_t scale, orthographic_size; // as in an ng_input
    ng_growth growth; // of the gizmo's parent. The rest is along that parent's axes and from its origin, but
                      // unscaled
} ng_pointer;

/// How a drag is rounded. Stored data pins both: recordings the first, and games' replays the second.
typedef enum ng_rounding {
    /// The delta is rounded to whole steps, so that it can be sent, and then applied to any number of
    /// targets.
    NG_ROUND_DELTA,
    /// Only the pose is rounded, as ng_gizmo_step() does. A handle's frame is then the handle's own, with +X
    /// along its axis.
    NG_ROUND_POSE,
} ng_rounding;

typedef struct ng_placed_handle {
    ng_gizmo_handle handle;
    ng_gizmo_frame frame;
    ng_rounding rounding;
    double world_size; // its usual size in map units; 0: fixed on screen
} ng_placed_handle;

ng_pointer ng_pointer_from(const ng_input *input, ng_pose parent);

/// Places a handle on a target whose own frame is `target`. Scaling always uses the target's axes, since
/// along any others it would shear.
ng_placed_handle ng_place_handle(const ng_gizmo_handle *handle, ng_gizmo_frame target, bool is_local,
                                 ng_view backward, ng_rounding rounding);

/// The axis of its frame that the handle points along.
static inline int ng_placed_axis(const ng_placed_handle *placed)
{
    return placed->rounding == NG_ROUND_POSE || placed->handle.axis == NG_AXIS_VIEW
               ? 0
               : (int)placed->handle.axis;
}

/// Turns +X onto the handle's axis.
ng_rotation ng_placed_orientation(const ng_placed_handle *placed);

/// From the handle's own space to the world's.
ng_dvec ng_placed_point(const ng_placed_handle *placed, vec3s local);

/// From the handle to the eye.
ng_dvec ng_placed_eye(const ng_placed_handle *placed, const ng_pointer *pointer);

ng_gaze ng_placed_gaze(const ng_placed_handle *placed, const ng_pointer *pointer);

/// A slide in the plane of the screen is measured along the world's axes, since nobody wants to snap to the
/// camera's, or to type along them. Any other is measured along its frame's.
static inline bool ng_placed_is_world_slide(const ng_placed_handle *placed)
{
    const ng_widget_kind *kind = placed->handle.kind;
    return placed->handle.axis == NG_AXIS_VIEW && kind->motion == NG_WIDGET_SLIDES && kind->is_planar;
}

/// The axes that a slide's delta is measured along.
ng_basis ng_placed_basis(const ng_placed_handle *placed);

/// Whether a drag of the handle sets this value of its delta, from 0 to 2.
bool ng_placed_sets(const ng_placed_handle *placed, int component);

/// Whether a scaling handle stretches its target along this axis.
static inline bool ng_placed_scales(const ng_placed_handle *placed, int axis)
{
    return placed->handle.axis == NG_AXIS_VIEW || (int)placed->handle.axis == axis;
}

/// Fills `order` with the handles' indices in the order to draw them, so that what is on top is what would be
/// picked.
void ng_handles_draw_order(const ng_gizmo_handle *handles, size_t count, size_t *order);
