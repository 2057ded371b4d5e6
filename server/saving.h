// Inside the server: hands changes to the store, and knows how much of the world is safe.
#pragma once

#include "server/state.h"

void ng_saving_start(ng_server *server);

/// Hands over what is left.
void ng_saving_finish(ng_server *server);

/// For the command that has just run, which has changed the world.
void ng_saving_note_edit(ng_server *server);

/// The same, for one that has changed an undo history or a last-editors record.
void ng_saving_note_histories(ng_server *server);

/// The host's changes enter the log of edits only through this, so that filling a new world does not.
void ng_saving_log_host_edit(ng_server *server, const ng_change *change);

/// One with no token has been forgotten.
void ng_saving_note_member(ng_server *server, const ng_member *member);
void ng_saving_note_bans(ng_server *server);

/// Makes the props as they are now the safety checkpoint, in one transaction with the changes that follow.
void ng_saving_note_safety(ng_server *server);

/// Hands over what has been noted, and hears how the store is getting on.
void ng_saving_update(ng_server *server);

/// Whether news from the store is due at any moment.
bool ng_saving_is_busy(const ng_server *server);

/// With no session, for the world as a whole.
ng_save_state ng_saving_state(const ng_server *server, const ng_session *session);
