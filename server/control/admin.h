// Finds and bans people, for the host.
#pragma once

#include "server/server.h"

/// Someone who is here, or has edited the world before.
typedef struct ng_person {
    uint32_t number;
    ng_name name;
    ng_key token;
    uint32_t host; // 0 if they are away, or on the server's own machine
} ng_person;

/// By number, or else by name; those who are here come first.
bool ng_admin_find(const ng_server_parts *server, const char *who, ng_person *person, ng_error *error);

/// Of a person, or of an IPv4 address. Whoever it covers is removed.
bool ng_admin_ban(const ng_server_parts *server, const char *who, ng_ban *ban, ng_error *error);

/// Returns how many bans had this name or address.
size_t ng_admin_unban(const ng_server_parts *server, const char *who);
