// Inside the server: what its host can do to players and props.
#pragma once

#include "server/state.h"

/// Someone who is here, or has edited the world before.
typedef struct ng_person {
    uint32_t number;
    ng_name name;
    ng_key token;
    ng_session *session; // NULL if they are not here
} ng_person;

/// By number, or else by name; those who are here come first.
bool ng_admin_find(const ng_server *server, const char *who, ng_person *person, ng_error *error);

/// Of a person, or of an IPv4 address. Whoever it covers is removed.
bool ng_admin_ban(ng_server *server, const char *whom, ng_ban *ban, ng_error *error);

/// Returns how many bans had this name or address.
size_t ng_admin_unban(ng_server *server, const char *whom);

/// Makes the props exactly these, and counts those that it changed. If this or a revert changes any, the
/// props as they were become the safety checkpoint.
bool ng_admin_restore(ng_server *server, const ng_prop_list *props, size_t *changed, ng_error *error);

typedef struct ng_reverted {
    size_t props;
    size_t left;         // as they are, since someone else has changed them
    size_t without_room; // deleted props that could not come back, since the world is full
} ng_reverted;

/// `edits` are one player's, newest first.
ng_reverted ng_admin_revert(ng_server *server, const ng_edits *edits);
