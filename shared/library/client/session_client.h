// What netgizmo's own clients need of an ng_session_client beyond the public calls. Their level is the
// server's map, and their transport does the joining and keeps out junk, so their datagrams have no envelope.
#pragma once

#include "shared/session/predict/client_session.h"

#include <netgizmo/session.h>

/// In place of the desc's game and name. The callbacks are given the desc's context.
typedef struct ng_client_setup {
    ng_client_session_desc session; // of its uplink, only `compress` is used
    void (*send_hello)(void *context, const ng_hello *hello);
    bool (*can_send)(void *context);
} ng_client_setup;

/// For the scene, the editor's other tools, and reconciling before the frame's input is read.
ng_client_session *ng_session_client_session(const ng_session_client *client);
