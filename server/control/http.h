// Answers GET /health and GET /metrics over HTTP, for a scheduler and a monitor. It runs in the server's own
// loop, so an answer shows that the loop turns. It never blocks, and can change nothing.
#pragma once

#include "server/control/request.h"

#include <poll.h>

typedef struct ng_http ng_http;

/// The target must outlive it. A port of 0 takes any. NULL on failure.
ng_http *ng_http_open(ng_address address, const ng_control_target *target, ng_error *error);
ng_address ng_http_address(const ng_http *http);

/// The rest take NULL for none.
void ng_http_close(ng_http *http);

/// What to wait on, and then to hand to ng_http_update().
struct pollfd ng_http_describe(const ng_http *http);
void ng_http_update(ng_http *http, struct pollfd wait);
