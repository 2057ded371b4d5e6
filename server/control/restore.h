// Takes props back to how they were, for the host: all of them, or one player's edits. If either changes
// anything, the props as they were become the safety checkpoint.
#pragma once

#include "server/saving.h"

/// Makes the props exactly these, and counts those that it changed.
bool ng_restore(ng_replicator *replicator, ng_saving *saving, const ng_roster *roster,
                const ng_prop_list *props, size_t *changed, ng_error *error);

typedef struct ng_reverted {
    size_t props;
    size_t left;         // as they are, since someone else has changed them
    size_t without_room; // deleted props that could not come back, since the world is full
} ng_reverted;

/// `edits` are one player's, newest first.
ng_reverted ng_revert(ng_replicator *replicator, ng_saving *saving, const ng_edits *edits);
