// The peer: an ENet host on loopback that does nothing but take and send datagrams.
#pragma once

#include "server/server.h"
#include "tools/bench/tick/host_core.h"

typedef struct ng_bare ng_bare;

/// Returns once all its clients are connected; NULL on failure.
ng_bare *ng_bare_create(size_t clients, ng_error *error);
void ng_bare_destroy(ng_bare *bare);

/// Moves as many datagrams and bytes as the server did between the two. Returns the host's CPU time, in
/// seconds; or a negative number if the count came out otherwise.
double ng_bare_match(ng_bare *bare, ng_host_core *core, const ng_server_stats *before,
                     const ng_server_stats *after);
