// The socket that netgizmo-ctl talks to: a line of JSON comes in, and one goes back. It never blocks.
#pragma once

#include "server/control/request.h"

#include <poll.h>

#define NG_CONTROL_CALLS 8
#define NG_CONTROL_DESCRIPTORS (1 + NG_CONTROL_CALLS)

typedef struct ng_control_socket ng_control_socket;

/// With no path, it is named after the server's address, in the user's runtime folder. The target must
/// outlive it. NULL on failure.
ng_control_socket *ng_control_open(const char *path, const ng_control_target *target, ng_error *error);

/// The rest take NULL for no socket. Close it before the server and the store.
void ng_control_close(ng_control_socket *control);
void ng_control_update(ng_control_socket *control, ng_time now);

/// Fills in what to wait on. True if a request is waiting for the disk, so the wait must be short.
bool ng_control_describe(const ng_control_socket *control, struct pollfd waits[NG_CONTROL_DESCRIPTORS]);
