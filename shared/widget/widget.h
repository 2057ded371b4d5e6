// What all widgets have in common: a ray goes in, and a drag or shapes to draw come out.
//
// A kind works in its own space, where it sits at the origin and its axis is +X. The caller
// subtracts the widget's position before anything becomes a float, so a drag at the edge of the
// world is as exact as one in the middle. Nothing here knows which way is up.
#pragma once

#include "shared/math/quant.h"

#include <stddef.h>

#define NG_WIDGET_MAX_SHAPES 2

/// An anchor is this much finer than an amount, so that its rounding does not show in the result.
#define NG_ANCHOR_STEPS 16
#define NG_DRAG_LIMIT (1 << 30)

/// A scaling widget's amount is its factor, less one, times this.
#define NG_FACTOR_ONE 1000000

/// The sines of 8 and 15 degrees. An axis or a plane seen at a shallower angle fades, and below the
/// first it cannot be grabbed, since a pixel would fling the target away.
#define NG_TOO_SHALLOW 0.139173F
#define NG_FULLY_SHOWN 0.26F

/// The tangent of one degree: how near the cursor may take a drag to its vanishing point.
#define NG_VANISHING_SLOPE 0.017455F

/// Someone looking at a widget, in world axes.
typedef struct ng_viewer {
    vec3s eye;       // relative to the widget
    vec3s direction; // of the cursor's ray; unit length
    vec3s forward;   // of the camera; unit length
    float scale;     // a widget's size for each unit of depth, which keeps it constant on screen
    float unit;      // the host's length of one map unit; 0 means 1
} ng_viewer;

/// The same viewer in a widget's own space.
typedef struct ng_gaze {
    vec3s eye, direction, forward;
    float size; // the radius of a disc here; 0 if the widget is behind the camera
    float unit;
} ng_gaze;

typedef enum ng_grip {
    NG_GRIP_DIRECT,  // the grabbed point follows the cursor
    NG_GRIP_TANGENT, // a disc seen edge-on, which rolls under the cursor
} ng_grip;

/// A drag is a function of what was fixed at the press and of the current ray, never a sum of steps.
typedef struct ng_drag {
    int32_t amount; // steps along or round the axis since the press, whole turns included
    int32_t anchor; // where the cursor was at the press
    ng_grip grip;
    int32_t tangent_heading, tangent_radius;
    int32_t second_amount, second_anchor; // in a plane the first two run along Y, and these along Z
} ng_drag;

typedef struct ng_widget_hit {
    float distance;
    float stray;  // how far beside an axis or a grazed rim the cursor looks, in widget sizes
    ng_drag drag; // what a press here starts
} ng_widget_hit;

typedef enum ng_shape_type {
    NG_SHAPE_LINE,   // from `start` to `end`
    NG_SHAPE_CONE,   // its base at `start`, its tip at `end`
    NG_SHAPE_RING,   // centred on `start`, square to the widget's axis
    NG_SHAPE_CUBE,   // centred on `start`
    NG_SHAPE_SQUARE, // likewise, square to the widget's axis
} ng_shape_type;

typedef struct ng_shape {
    ng_shape_type type;
    vec3s start, end;
    float radius, inner_radius;
    float opacity;
} ng_shape;

typedef enum ng_widget_motion {
    NG_WIDGET_SLIDES,
    NG_WIDGET_TURNS,
    NG_WIDGET_SCALES,
} ng_widget_motion;

typedef struct ng_widget_kind {
    ng_widget_motion motion;
    int layer; // where widgets cross, the higher layer is drawn on top and picked
    bool (*pick)(const ng_gaze *gaze, ng_widget_hit *hit);
    /// A near miss, which counts if no widget is hit. May be NULL.
    bool (*graze)(const ng_gaze *gaze, ng_widget_hit *hit);
    /// Keeps the last amount if the ray gives none.
    ng_drag (*drag)(const ng_gaze *gaze, ng_drag drag);
    size_t (*shapes)(const ng_gaze *gaze, ng_shape shapes[NG_WIDGET_MAX_SHAPES]);
} ng_widget_kind;

/// Of two hits on one layer, whether the user means `a`.
bool ng_widget_hit_is_better(const ng_widget_hit *a, const ng_widget_hit *b);

/// `orientation` turns +X onto the widget's axis.
ng_gaze ng_gaze_at(const ng_viewer *viewer, versors orientation);

/// How strongly to draw something that is seen at an angle with this sine; 0 if it cannot be grabbed.
float ng_widget_opacity(const ng_gaze *gaze, float sine);

/// The amount of a scaling drag that has gone from `anchor` to `cursor`.
int32_t ng_drag_factor(double cursor, int32_t anchor);
