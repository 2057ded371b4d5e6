// Each prop's earlier states, and the base of the merge. The new map may come from the old one, or from an
// export that was made at any moment since. The base is the moment, in the log of edits, that it most
// resembles.
#pragma once

#include "server/merge/entries.h"
#include "shared/sim/events/commit.h"

/// Borrowed, and newest first.
typedef struct ng_edit_log {
    const ng_change *items;
    size_t count;
    ng_table is_placed;    // of bool, by id: whether the prop's oldest edit is a player's placing it
    size_t before_old_map; // how many of the oldest are from before the last merge, or its own
    const bool *continues; // of each, as in ng_edit; may be NULL
} ng_edit_log;

typedef struct ng_tracked_prop {
    ng_prop now, base; // of NG_NO_KIND where it is not there
    ng_span states;    // that the new map could have taken from it, newest first
    bool has_logged_creation;
    bool is_placed;           // by a player, though it may have become one of the old map's since
    bool is_at_newest_export; // at the newest moment that has the export's digest
} ng_tracked_prop;

typedef struct ng_timeline {
    ng_table tracked_props; // by id: the old map's props in order, then the others
    NG_ARRAY(ng_prop) states;
    bool is_export;        // the new map's "_netgizmo_id" keys show that it is an export of this world...
    size_t newest, oldest; // ...from a moment between these ages, which count edits back from now
} ng_timeline;

/// The part of the log that the new map can have taken states from. An edited copy of the old map has nothing
/// from the time before that map, unless it is an export.
static inline ng_edit_log ng_relevant_log(const ng_merge_maps *maps, bool is_export, ng_edit_log log)
{
    if (maps->is_successor && !is_export)
        log = (ng_edit_log){log.items, log.count - log.before_old_map, log.is_placed, 0, log.continues};
    return log;
}

ng_timeline ng_timeline_make(const ng_merge_maps *maps, ng_props live, ng_edit_log log);
void ng_timeline_free(ng_timeline *timeline);

static inline ng_props ng_tracked_states(const ng_timeline *timeline, const ng_tracked_prop *tracked)
{
    return (ng_props){timeline->states.items + tracked->states.first, .count = tracked->states.count};
}
