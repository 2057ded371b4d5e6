// The part of a merge that concerns brushes, brush entities and worldspawn. A brush has two parts that merge
// separately: its solid, with its place and its textures; and which entity it is in.
#pragma once

#include "server/merge/brush_entity_merge.h"

/// What becomes of a part that the new map has changed.
typedef enum ng_merge_side {
    NG_SIDE_PAST,   // it stays, for the log and the undo steps, unless it has never been edited here
    NG_SIDE_MERGED, // it is the map's
    NG_SIDE_OURS,   // it is the map's, unless that is a conflict
} ng_merge_side;

typedef struct ng_brush_merge {
    const ng_merge_maps *maps;
    ng_carrier *carrier;
    ng_brush_history history;
    ng_table entities;     // of ng_entity_merge, by the number of the new map's entity
    ng_table rebased;      // for ng_brush_rebase()
    ng_table host_serials; // by old id: what was the old map's own, and is not the new map's, is the host's
    uint32_t host_serial;  // the last that is taken
} ng_brush_merge;

/// `live` and `log` may have other props too. It sets the maps' `is_known_solid`.
ng_brush_merge ng_brush_merge_make(ng_merge_maps *maps, ng_carrier *carrier, ng_props live, ng_brush_log log,
                                   uint32_t host_serial);
void ng_brush_merge_free(ng_brush_merge *merge);

/// Whether the state is of a brush or a brush entity. One of NG_NO_KIND is, if another state of its prop is.
static inline bool ng_brush_merge_has(const ng_brush_merge *merge, const ng_prop *state)
{
    return ng_is_brush_state(state) || ng_brush_history_find(&merge->history, state->id) != NULL;
}

/// Unset for one of the old map's own that the new map lacks, until a state of it has been translated.
ng_id ng_brush_merge_find_id(const ng_brush_merge *merge, ng_id id);

/// False if the new level cannot have it. For NG_SIDE_OURS, a paired brush may come out as a prop of its own.
bool ng_brush_merge_translate(ng_brush_merge *merge, ng_prop *state, ng_merge_side side);

/// Whether the new map has removed it, and the side agrees.
bool ng_brush_merge_removes(const ng_brush_merge *merge, const ng_tracked_brush *tracked, ng_merge_side side);
