// What a merge has kept of the edits to brushes and brush entities, and what the new map has replaced.
#pragma once

#include "server/merge/brush_merge.h"
#include "server/merge/counts.h"

/// `rows` are the live world's, from ng_brush_rows_merge(). It appends to the conflicts, and adds to the
/// counts. A conflict over a whole entity stands for those of its brushes.
void ng_list_brush_conflicts(const ng_brush_merge *merge, const ng_table *rows, ng_conflicts *conflicts,
                             ng_merge_counts *counts);
