// A server's status, players and bans, as JSON. docs/hosting.md lists the fields.
#pragma once

#include "server/hosting.h"
#include "shared/os/json.h"

size_t ng_count_viewers(const ng_world *world);

/// `world` is the file's whole path, or NULL.
json_t *ng_report_status(ng_server *server, const char *world, ng_time uptime);
json_t *ng_report_players(ng_server *server);
json_t *ng_report_ban(const ng_ban *ban);
json_t *ng_report_bans(ng_server *server);

/// The level and the events that build the world, as a joining client gets them, in base64. Writing the
/// map from them is left to netgizmo-ctl, so that it delays no player.
json_t *ng_report_world(ng_server *server);

/// For a reload that has merged its map, or found it unchanged.
json_t *ng_report_reload(const ng_hosting *hosting, bool is_merged, const ng_carried *carried);
