// Which kind of widget each handle is, where it sits, and when it is offered.
#pragma once

#include "shared/sim/world/entities.h"

typedef enum ng_handle_axes {
    NG_AXES_CHOSEN, // the world's or the lead prop's, as the player says
    NG_AXES_LOCAL,  // always the prop's: scaling along any others would shear it
    NG_AXES_VIEW,
    NG_AXES_CONTROL,
} ng_handle_axes;

typedef struct ng_handle_info {
    const char *name;
    const ng_widget_kind *kind;
    ng_handle_axes axes;
    int axis;      // of its gizmo frame, onto which the kind's +X is turned
    uint32_t sets; // a bit for each ng_handle_set that shows it
    float size;
} ng_handle_info;

/// For any handle but NG_HANDLE_NONE and NG_HANDLE_CARRY.
const ng_handle_info *ng_handle_describe(ng_handle handle);

/// Loops over the handles that a selection can have.
#define NG_EACH_HANDLE(handle) \
    for (ng_handle handle = NG_HANDLE_MOVE_X; handle <= NG_HANDLE_LAST_OF_SELECTION; handle++)

static inline bool ng_handle_is_control(ng_handle handle)
{
    return handle == NG_HANDLE_SLIDE || handle == NG_HANDLE_HINGE;
}

bool ng_handle_is_offered(ng_handle handle, ng_handle_set set, const ng_widget *widget);

/// The handle as the gizmo takes it.
ng_gizmo_handle ng_handle_widget(ng_handle handle);
ng_placed_handle ng_handle_placed(ng_handle handle, ng_gizmo_frame gizmo_frame);

/// The handles of one gizmo.
typedef struct ng_handle_list {
    size_t count;
    ng_handle ids[NG_HANDLE_COUNT];
    ng_gizmo_handle handles[NG_HANDLE_COUNT];
} ng_handle_list;

void ng_handles_offered(ng_handle_set set, const ng_widget *widget, ng_handle_list *list);

ng_pointer ng_player_pointer(ng_point eye, const ng_input_state *input);

/// For a selection's handle, where the selection's own gizmo frame is `local`.
ng_gizmo_frame ng_handle_gizmo_frame(ng_handle handle, ng_gizmo_frame local, const ng_input_state *input);

/// From the kind's own space to the world's.
ng_dvec ng_handle_point(ng_handle handle, ng_gizmo_frame gizmo_frame, vec3s local);

/// How the handle looks to a player.
ng_gaze ng_handle_gaze(ng_handle handle, ng_gizmo_frame gizmo_frame, ng_point eye,
                       const ng_input_state *input);
