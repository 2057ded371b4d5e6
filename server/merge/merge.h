// The three-way merge of the work on one version of a map with the next version. docs/carry-over.md has the
// rules. Every prop that goes in or comes out has a kind of the new level.
#pragma once

#include "server/merge/conflicts.h"
#include "server/merge/counts.h"
#include "server/merge/timeline.h"

typedef struct ng_merge ng_merge;

/// `to` must have every kind of `from`, and `claim` is that of its file. `blobs` must have the data of every
/// prop that is passed in, here or later, and gets that of every prop that comes out.
ng_merge *ng_merge_create(const ng_level *from, const ng_level *to, ng_export_claim claim, ng_props live,
                          ng_edit_log log, ng_merge_mode mode, ng_blobs *blobs);
void ng_merge_destroy(ng_merge *merge);

ng_merge_counts ng_merge_count(const ng_merge *merge);

/// Gives a state from the log or an undo step its new id, kind, entity and data. False if the prop is now
/// plain brushes, so that nothing may bring it back.
bool ng_merge_translate(ng_merge *merge, ng_prop *state);
bool ng_merge_translate_change(ng_merge *merge, ng_change *change);

/// The new id of any prop, an untouched original included; unset if it can have none. The new world may yet
/// lack that prop.
ng_id ng_merge_translate_id(ng_merge *merge, ng_id id);

/// Appends those of the live props.
void ng_merge_list_conflicts(ng_merge *merge, ng_conflicts *conflicts);

/// The live props or a checkpoint's, with the new map's changes. The caller frees the items.
ng_prop_list ng_merge_apply(ng_merge *merge, ng_props props);

/// Whether a merged prop is an entity that no export added, where the new map has it.
bool ng_merge_is_authors(const ng_merge *merge, const ng_prop *prop);

/// The entities that translating, applying and listing have found to be needed, and that the new map lacks.
ng_text ng_merge_carried_entities(const ng_merge *merge);
