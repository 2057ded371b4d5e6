#include "client/editor/frame.h"

#include "client/editor/linking.h"
#include "shared/sim/edit/marquee.h"

ng_frame ng_frame_make(const ng_editor_state *state, double width, double height)
{
    ng_client *client = state->client;
    const ng_client_session *session = ng_client_session_of(client);
    ng_frame frame = {.state = state,
                      .scene = ng_client_scene(client),
                      .world = ng_client_session_filtered(session),
                      .self = ng_client_self(client),
                      .controls = ng_client_controls(client),
                      .shows_cursor = !state->is_on_panel,
                      .activity = ng_editor_state_activity(state),
                      .chat = ng_client_session_chat(session),
                      .stats = ng_client_statistics(client),
                      .mode = ng_client_session_mode(session),
                      .server_view = ng_client_session_server_view(session),
                      .faults = ng_client_link(client)->faults,
                      .is_paused = ng_client_is_paused(client),
                      .has_failed = ng_client_state_of(client) == NG_CLIENT_FAILED};
    frame.camera = ng_editor_state_is_ortho(state)
                       ? ng_ortho_camera(&state->ortho, width, height)
                       : ng_camera_make(frame.controls.eye, frame.controls.input.view, width, height);
    frame.mouse = ng_editor_state_brush_mouse(state);
    frame.mouse.controls.eye = frame.controls.eye; // which a script may have steered
    frame.mouse.controls.input.aim = frame.controls.input.aim;
    if (!state->is_on_panel && frame.activity == NG_WHEN_LINKING)
        frame.hover.prop = ng_linking_hover(state);
    else if (!state->is_on_panel && !ng_marquee_is_drawn(&frame.self->status))
        frame.hover = ng_brush_tools_hover(&state->brushes, &frame.mouse,
                                           ng_client_session_hover(session, &frame.controls).pick);
    if (!state->is_on_panel && !state->pressed)
        frame.hovered_joint = ng_editor_state_joint(state, frame.hover);
    if (frame.hovered_joint.joint != NG_ROOT_BONE)
        frame.hover = (ng_pick){0};
    if (frame.has_failed || frame.stats.is_refused)
        frame.error = ng_client_error(client)->message;
    return frame;
}
