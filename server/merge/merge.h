// The three-way merge of the work on one version of a map with the next version. docs/carry-over.md has the
// rules. Every prop that goes in or comes out has a kind of the new level.
#pragma once

#include "server/merge/conflicts.h"
#include "server/merge/counts.h"
#include "server/merge/timeline.h"

typedef struct ng_merge ng_merge;

typedef struct ng_merge_desc {
    const ng_level *from, *to; // `to` must have every kind of `from`
    ng_export_claim claim;     // of the new map's file
    ng_merge_mode mode;
    ng_props live;
    ng_edit_log log;
    uint32_t host_serial; // the last that the host has taken

    /// It must have the data of every prop that is passed in, here or later, and gets that of every prop that
    /// comes out.
    ng_blobs *blobs;
} ng_merge_desc;

ng_merge *ng_merge_create(const ng_merge_desc *desc);
void ng_merge_destroy(ng_merge *merge);

ng_merge_counts ng_merge_count(const ng_merge *merge);

/// Gives a state from the log or an undo step its new id, kind, entity and data. False if the prop is now
/// plain brushes, so that nothing may bring it back, or if the new level cannot have it.
bool ng_merge_translate(ng_merge *merge, ng_prop *state);
bool ng_merge_translate_change(ng_merge *merge, ng_change *change);

/// The new id of any prop, an untouched original included; unset if it can have none. The new world may yet
/// lack that prop. Ask only once all else is translated.
ng_id ng_merge_translate_id(ng_merge *merge, ng_id id);

/// Appends those of the live props.
void ng_merge_list_conflicts(ng_merge *merge, ng_conflicts *conflicts);

/// The live props or a checkpoint's, with the new map's changes. The caller frees the items.
ng_prop_list ng_merge_apply(ng_merge *merge, ng_props props);

/// The same for the live props, with our side of each of the conflicts that were listed. In order of id.
ng_prop_list ng_merge_apply_ours(ng_merge *merge, ng_props live, const ng_conflicts *conflicts);

/// Whether a merged prop is an entity that no export added, where the new map has it.
bool ng_merge_is_authors(const ng_merge *merge, const ng_prop *prop);

/// The entities that translating, applying and listing have found to be needed, and that the new map lacks.
ng_text ng_merge_carried_entities(const ng_merge *merge);

/// Likewise, the last serial that the host has taken.
uint32_t ng_merge_host_serial(const ng_merge *merge);
