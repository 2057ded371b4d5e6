// Takes props back to how they were, for the host: all of them, or one player's edits. If either changes
// anything, the props as they were become the safety checkpoint.
#pragma once

#include "server/saving.h"

typedef struct ng_reverted {
    size_t props, brushes; // that were changed
    size_t left;           // that keep some of the player's edits, since someone else has changed that part
    size_t without_room;   // that could not be put back, since the world has no room for them or their data
} ng_reverted;

static inline bool ng_has_reverted(ng_reverted reverted)
{
    return reverted.props + reverted.brushes > 0;
}

/// Such as "2 props", or "0 props and 1 brush".
ng_error ng_reverted_text(ng_reverted reverted);

/// Makes the props exactly these, which are in order of id. Here and below, `blobs` has the data, and the
/// world's table becomes its outer one.
bool ng_restore(ng_replicator *replicator, ng_saving *saving, const ng_roster *roster,
                const ng_prop_list *props, ng_blobs *blobs, ng_reverted *restored, ng_error *error);

/// `edits` are one player's, newest first.
ng_reverted ng_revert(ng_replicator *replicator, ng_saving *saving, const ng_edits *edits, ng_blobs *blobs);
