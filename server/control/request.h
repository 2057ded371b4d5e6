// One request of netgizmo-ctl, from its JSON to its answer. Some have to wait for the world file.
#pragma once

#include "server/hosting.h"
#include "shared/os/json.h"

/// The server that requests go to.
typedef struct ng_control_target {
    ng_hosting *hosting;
    const char *world; // its whole path, or NULL
    ng_time started_at;
} ng_control_target;

typedef struct ng_request ng_request;

/// Never NULL, whatever the text holds.
ng_request *ng_request_start(const ng_control_target *target, ng_text text);

/// NULL until there is an answer, which is then the caller's; one with "error" is a refusal. Call it
/// until then, and the request is freed with that.
json_t *ng_request_advance(ng_request *request);
