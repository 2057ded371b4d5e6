// The gizmo's step: hover, grab, drag, and let go. The editor and the library's users both run this one.
#pragma once

#include "shared/widget/delta.h"

// The bits of an ng_gizmo's `flags`.
#define NG_GIZMO_WAS_FINE 1U
#define NG_GIZMO_HAD_MOVED 2U    // the last delta was not zero
#define NG_GIZMO_LOOKS_GLOBAL 4U // the held handle is local, though its orientation is the world's for now
#define NG_GIZMO_ALL_FLAGS 7U

/// An ng_gizmo_desc with its snapping in steps, and what only the editor uses so far.
typedef struct ng_gizmo_setup {
    const ng_gizmo_handle *handles;
    size_t handle_count;
    bool is_local;
    ng_rounding rounding;
    ng_drag_rules rules;
    const ng_rotation *held_axes; // of the held handle's frame; NULL: the gizmo's `orientation` tells
    double unit;                  // of the lengths in the handles' options; 0 means 1
    double world_size;            // of the handles that have none of their own, in those lengths
} ng_gizmo_setup;

typedef struct ng_gizmo_input {
    ng_pointer pointer;
    uint32_t buttons;
    ng_modifiers modifiers;
} ng_gizmo_input;

/// What a step has found, besides the new state.
typedef struct ng_gizmo_result {
    ng_gizmo_frame frame;    // of the handle that is hovered or held, at the press
    ng_widget_choice choice; // how well the hovered one was hit, for choosing among gizmos
    double distance; // to where it was hit. Unlike the choice's, it is from the eye of an orthographic camera
                     // too
    ng_drag_delta delta;
    ng_drag_limit limit;
} ng_gizmo_result;

/// ng_gizmo_step() and ng_gizmo_step_with() are this, after their checks of the arguments.
ng_gizmo_result ng_gizmo_advance(const ng_gizmo_setup *setup, const ng_gizmo_input *input, ng_gizmo *gizmo);

static inline double ng_gizmo_unit(const ng_gizmo_setup *setup)
{
    return setup->unit > 0 ? setup->unit : 1;
}

/// The step of a gizmo that is not held, while the player means another.
void ng_gizmo_pass_over(uint32_t buttons, ng_gizmo *gizmo);

/// A handle that is not held, on a target with this pose.
ng_placed_handle ng_gizmo_place(const ng_gizmo_setup *setup, size_t index, ng_pose target, ng_view backward);

/// The handle that is held, where it was at the press.
ng_placed_handle ng_gizmo_held_handle(const ng_gizmo_setup *setup, const ng_gizmo *gizmo);
