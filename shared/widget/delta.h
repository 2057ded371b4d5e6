// From a kind's raw drag to the delta that is applied: fine control, then snapping or a typed value, then
// limits. A delta is laid out as an ng_drag_delta is, but in doubles until it has been rounded.
#pragma once

#include "shared/widget/handle.h"

/// With fine control, the target moves by this share of the cursor's motion.
#define NG_FINE_SHARE 0.1

/// Several targets that move as one.
typedef struct ng_drag_group {
    ng_bounds origins, scales; // of their positions, and of their scales
} ng_drag_group;

/// A number that the delta is added to, such as how far a drawer is open. In the delta's steps.
typedef struct ng_drag_range {
    int32_t value, least, most;
} ng_drag_range;

typedef struct ng_drag_rules {
    double snap[NG_WIDGET_REPORTS + 1]; // for each ng_widget_motion, in the delta's steps; 0 is off
    const ng_drag_group *group;     // what must stay within the world and the range of scales; NULL: nothing
    const ng_drag_range *ranges[3]; // for each of the delta's values, or NULL
} ng_drag_rules;

/// Of `lead` and `count` others.
ng_drag_group ng_drag_group_of(const ng_pose *lead, const ng_pose *others, size_t count);

/// What has stopped a drag short.
typedef enum ng_drag_limit {
    NG_LIMIT_NONE,
    NG_LIMIT_WORLD,
    NG_LIMIT_SCALE,
    NG_LIMIT_RANGE,
} ng_drag_limit;

/// A value snaps to `offset` plus a multiple of `step`.
typedef struct ng_snap_marks {
    double offset, step; // no step: no snapping
} ng_snap_marks;

/// Changes `offsets` as fine control is turned on or off, so that the target does not jump.
void ng_delta_switch_fine(ng_drag drag, bool is_fine, int32_t offsets[2]);

ng_dvec ng_delta_from_drag(const ng_placed_handle *held, ng_drag drag, bool is_fine,
                           const int32_t offsets[2]);
/// A slide that follows the cursor, in the lengths of a parent with this growth.
ng_dvec ng_delta_in_parent(const ng_placed_handle *held, ng_growth growth, ng_dvec delta);

ng_dvec ng_delta_from_typed(const ng_placed_handle *held, const ng_typed *typed);

/// Where a target that slides or turns stood at the press, in the delta's steps.
double ng_delta_origin(const ng_placed_handle *held, const ng_pose *start, int component);

/// `start` is the target's pose at the press.
ng_snap_marks ng_delta_snap_marks(const ng_placed_handle *held, const ng_pose *start,
                                  const ng_drag_rules *rules, bool is_absolute, int component);
ng_dvec ng_delta_snap(const ng_placed_handle *held, const ng_pose *start, const ng_drag_rules *rules,
                      bool is_absolute, ng_dvec delta);
ng_drag_limit ng_delta_limit(const ng_placed_handle *held, const ng_drag_rules *rules, ng_dvec *delta);

static inline ng_drag_delta ng_delta_round(ng_dvec delta)
{
    return (ng_drag_delta){{ng_round(delta.x, NG_DRAG_LIMIT), ng_round(delta.y, NG_DRAG_LIMIT),
                            ng_round(delta.z, NG_DRAG_LIMIT)}};
}

static inline ng_dvec ng_delta_vector(ng_drag_delta delta)
{
    return ng_dv(delta.values[0], delta.values[1], delta.values[2]);
}

static inline bool ng_delta_is_zero(ng_drag_delta delta)
{
    return (delta.values[0] | delta.values[1] | delta.values[2]) == 0;
}
