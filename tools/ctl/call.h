// Finding a running server's socket, and asking it something.
#pragma once

#include "shared/base/error.h"
#include "shared/os/json.h"

/// Whatever of these is given must match.
typedef struct ng_server_choice {
    const char *control, *world;
    int64_t port;
} ng_server_choice;

/// The socket's path, which the caller frees; NULL unless exactly one server matches.
char *ng_call_find(const ng_server_choice *choice, ng_error *error);

/// Takes the request. NULL if the server cannot be reached, or refuses.
json_t *ng_call(const char *path, json_t *request, ng_error *error);
