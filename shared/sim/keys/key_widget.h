// A key that has a meaning in space, as a shape with handles. Each widget changes one number of its key, or
// the three of a point.
#pragma once

#include "shared/sim/world/command.h"

#define NG_MOST_KEY_WIDGETS 16
#define NG_MOST_KEY_HANDLES 7 // of one widget

/// A turning handle is an arc that reaches this far to either side of its frame's +Y, in degrees.
#define NG_KEY_ARC 16.0

typedef enum ng_key_shape {
    NG_KEY_RADIUS, // of a sphere round the centre
    NG_KEY_EXTENT, // from the centre to one side of a box
    NG_KEY_TRAVEL, // of the entity's brushes
    NG_KEY_YAW,
    NG_KEY_PITCH,
    NG_KEY_CONE, // the angle from its axis to its side
    NG_KEY_POINT,
} ng_key_shape;

typedef struct ng_key_value {
    char text[160];
} ng_key_value;

typedef struct ng_key_widget {
    ng_key_shape shape;
    ng_name key;
    ng_key_value value; // the key's; or its default, if it is absent or is not numbers
    uint32_t number;    // which of those numbers it changes, or the first of three
    bool is_whole;      // the key takes only integers
    bool is_never_zero; // the game takes 0 for the default
    bool is_reach;      // of a light

    ng_dvec centre;    // of a point, the point itself
    double yaw, pitch; // the way that it points, in degrees; a positive pitch is up
    uint32_t tier;     // handles that could be in one place get different tiers, which keep them apart

    // What is dragged, in units or degrees. The key's number is `factor * (measure + shift)`, with the
    // bracket squared if `is_squared`.
    double measure, least, most;
    double factor, shift;
    bool is_squared;
} ng_key_widget;

typedef struct ng_key_widgets {
    size_t count;
    ng_key_widget items[NG_MOST_KEY_WIDGETS];
} ng_key_widgets;

typedef struct ng_key_handle {
    uint32_t part;    // for its pick; never 0
    ng_handle handle; // NG_HANDLE_SLIDE, NG_HANDLE_HINGE, or one that moves a point
    ng_handle alias;  // its name in a scenario, if it has one
    ng_gizmo_frame frame;
    float share; // of that handle's usual size
} ng_key_handle;

/// Returns how many there are.
size_t ng_key_widget_handles(const ng_key_widget *widget, ng_key_handle handles[NG_MOST_KEY_HANDLES]);

/// Parts are made from the key's name, so they stay the same when other widgets come and go.
uint32_t ng_part_of_key(ng_text key);
bool ng_parts_share_key(uint32_t a, uint32_t b);

/// The widget that has a handle with this part; or NULL.
const ng_key_widget *ng_key_widgets_find(const ng_key_widgets *widgets, uint32_t part);

static inline bool ng_key_widget_turns(const ng_key_widget *widget)
{
    return widget->shape >= NG_KEY_YAW && widget->shape <= NG_KEY_CONE;
}

ng_dvec ng_key_widget_direction(const ng_key_widget *widget);

/// Reads up to `most` numbers that blanks or commas part, and returns how many; 0 if there is anything else.
size_t ng_key_value_numbers(ng_text value, double *numbers, size_t most);

/// The key's value after a drag, which is in units or degrees, and for all but a point is `change.x`. A
/// number that changes is rounded to `decimals`, and the others keep their spelling.
ng_key_value ng_key_widget_dragged(const ng_key_widget *widget, ng_dvec change, int decimals);
