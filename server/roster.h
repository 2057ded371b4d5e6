// Gives out players' numbers and names, and remembers the members: those who have edited the world.
#pragma once

#include "server/store/tables/contents.h"
#include "shared/net/protocol/messages.h"

typedef struct ng_roster {
    ng_table members; // ng_member, by number
    ng_table tokens;  // ng_key, of each present player's window, by number
    ng_counters counters;
} ng_roster;

ng_roster ng_roster_make(const ng_contents *contents);
void ng_roster_free(ng_roster *roster);

/// NULL if there is none.
const ng_member *ng_roster_member(const ng_roster *roster, uint32_t number);

/// Gives a user who is joining their lasting number, and a name that nobody in the world has.
ng_member ng_roster_enter(ng_roster *roster, const ng_world *world, const ng_hello *hello,
                          const ng_key *token);
void ng_roster_leave(ng_roster *roster, uint32_t number);

/// Makes a member of a player who has just changed the world. `*forgotten` becomes the number of the member
/// who was dropped to make room, or 0.
const ng_member *ng_roster_note_edit(ng_roster *roster, const ng_player *editor, uint32_t *forgotten);

/// For a prop of the host's own.
ng_id ng_roster_issue_host_id(ng_roster *roster);

/// An id that is yet to be given out would later be given to another prop.
bool ng_roster_has_issued(const ng_roster *roster, ng_id id);
