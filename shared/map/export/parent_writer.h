// Writes the keys of parent_keys.h.
#pragma once

#include "shared/map/export/exporter.h"
#include "shared/map/write/splice.h"

/// Gives each parent its label, before anything is written.
void ng_choose_parent_labels(ng_exporter *e);

/// Adds the keys for a prop whose entity is written anew, or is a copy of the map's.
void ng_add_parent_keys(const ng_exporter *e, const ng_prop *prop, ng_key_edits *keys);

/// Changes those of the map's own entity, which was `before`.
void ng_splice_parent_keys(const ng_exporter *e, ng_splices *splices, const ng_prop *before,
                           const ng_prop *now);
