// The gizmo's step: hover, grab, drag, and let go. The editor and the library's users both run this one.
#pragma once

#include "shared/widget/delta.h"

// The bits of an ng_gizmo's `flags`.
#define NG_GIZMO_WAS_FINE 1U
#define NG_GIZMO_HAD_MOVED 2U // the last delta was not zero
#define NG_GIZMO_ALL_FLAGS 3U

/// An ng_gizmo_desc in map units, and what only the editor uses so far.
typedef struct ng_gizmo_setup {
    const ng_gizmo_handle *handles;
    size_t handle_count;
    bool is_local;
    ng_rounding rounding;
    ng_drag_rules rules;
    const ng_rotation *held_axes; // of the held handle's frame; NULL: the gizmo's `orientation` tells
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
    ng_drag_delta delta;
    ng_drag_limit limit;
} ng_gizmo_result;

/// ng_gizmo_step() and ng_gizmo_step_with() are this, after their checks of the arguments.
ng_gizmo_result ng_gizmo_advance(const ng_gizmo_setup *setup, const ng_gizmo_input *input, ng_gizmo *gizmo);

/// The handle that is held, where it was at the press.
ng_placed_handle ng_gizmo_held_handle(const ng_gizmo_setup *setup, const ng_gizmo *gizmo);
