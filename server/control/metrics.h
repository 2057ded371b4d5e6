// A server's metrics. docs/hosting.md says how they are reached.
#pragma once

#include "server/server.h"
#include "shared/os/json.h"

/// Nothing in these names a player.
json_t *ng_metrics_of_server(ng_server *server, ng_time uptime);

/// Those, and some for each player.
json_t *ng_metrics_with_players(ng_server *server, ng_time uptime);

/// Appends either of the above in Prometheus's text format.
void ng_metrics_write(const json_t *metrics, ng_buffer *text);
