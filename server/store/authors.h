// Finds in the log of edits whose change each conflict of a merge has replaced.
#pragma once

#include "server/merge/conflicts.h"
#include "server/store/tables/prop_rows.h"

/// `edits` are newest first and have the old ids, and `rows.blobs` has their data.
void ng_conflicts_find_authors(ng_conflicts *conflicts, ng_prop_rows rows, const ng_edits *edits);
