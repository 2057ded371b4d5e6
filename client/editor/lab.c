#include "client/editor/lab.h"

#include "shared/net/channel/faults.h"

#include <stdio.h>

static void next_link(ng_editor_state *state)
{
    ng_link_faults *faults = &ng_client_link(state->client)->faults;
    *faults = ng_link_faults_next(*faults, state->first_faults);
    snprintf(state->status_message.text, sizeof(state->status_message.text),
             "Link: %s (%g ms, %g ms of jitter, %g%% loss)", ng_link_faults_name(*faults), faults->rtt_ms,
             faults->jitter_ms, faults->loss_percent);
}

static void switch_mode(ng_editor_state *state, ng_ui_action_type type)
{
    ng_prediction_mode mode = ng_client_session_mode(ng_client_session_of(state->client));
    const char *status_message = NULL;
    if (type == NG_UI_PREDICTION) {
        mode.predicts = !mode.predicts;
        status_message =
            mode.predicts ? "Prediction is on" : "Prediction is off: everything waits for the server";
    } else {
        mode.keeps_server_view = !mode.keeps_server_view;
        status_message = mode.keeps_server_view
                             ? "A white outline shows where the server has a thing, while that differs"
                             : "The server's outlines are off";
    }
    ng_client_session_set_mode(ng_client_session_of(state->client), mode);
    snprintf(state->status_message.text, sizeof(state->status_message.text), "%s", status_message);
}

bool ng_is_lab_action(ng_ui_action_type type)
{
    return type >= NG_UI_NET_GRAPH && type <= NG_UI_SERVER_OUTLINES;
}

void ng_lab_apply(ng_editor_state *state, ng_ui_action ui_action)
{
    if (ui_action.type == NG_UI_NET_GRAPH)
        state->shows_net_graph = !state->shows_net_graph;
    else if (ui_action.type == NG_UI_NEXT_LINK)
        next_link(state);
    else
        switch_mode(state, ui_action.type);
}
