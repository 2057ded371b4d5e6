// The three-way merge of the work on one version of a map with the next version. docs/carry-over.md has the
// rules. Every prop that goes in or comes out has a kind of the new level.
#pragma once

#include "server/merge/timeline.h"

typedef struct ng_merge ng_merge;

/// What became of the live props.
typedef struct ng_merge_counts {
    size_t kept;     // placed props, and edits to the map's entities
    size_t in_map;   // of those, how many the new map has already, as it would if it came from an export
    size_t outdated; // props of the new map that have been changed or deleted here since that export
    size_t dropped;  // edits to entities that the new map has changed in the same part, or removed
    size_t followed; // exported props that a map editor has moved, changed or made plain brushes of
    size_t removed;  // exported props that a map editor has deleted
    size_t unmapped; // placed props that the new map lacks, where nothing shows whether its export had them
} ng_merge_counts;

/// `to` must have every kind of `from`, and `claim` is that of its file. If nobody has edited the world, the
/// new map has the last word. `blobs` must have the data of every prop that is passed in, here or later, and
/// gets that of every prop that comes out.
ng_merge *ng_merge_create(const ng_level *from, const ng_level *to, ng_export_claim claim, ng_props live,
                          ng_edit_log log, bool is_edited, ng_blobs *blobs);
void ng_merge_destroy(ng_merge *merge);

ng_merge_counts ng_merge_count(const ng_merge *merge);

/// Gives a state from the log or an undo step its new id, kind, entity and data. False if the prop is now
/// plain brushes, so that nothing may bring it back.
bool ng_merge_translate(ng_merge *merge, ng_prop *state);
bool ng_merge_translate_change(ng_merge *merge, ng_change *change);

/// The live props or a checkpoint's, with the new map's changes. The caller frees the items.
ng_prop_list ng_merge_apply(ng_merge *merge, ng_props props);

/// Whether a merged prop is an entity that no export added, where the new map has it.
bool ng_merge_is_authors(const ng_merge *merge, const ng_prop *prop);

/// The entities that translating and applying have found to be needed, and that the new map lacks.
ng_text ng_merge_carried_entities(const ng_merge *merge);
