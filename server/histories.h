// The undo histories of players who are away. They stay in the world, so that others'
// edits are noted in their last-editors records, and change only through commands, so that a recording has
// them.
#pragma once

#include "server/roster.h"
#include "shared/session/replicate/replicator.h"

/// At the start. A step that does not fit its history is left out.
void ng_histories_load(ng_replicator *replicator, const ng_saved_histories *saved, const ng_blobs *blobs);

/// After a player has left: forgets the histories of those who are no longer members, and then others until
/// NG_MOST_ABSENT_CHANGES is met.
void ng_histories_trim(ng_replicator *replicator, const ng_roster *roster);
