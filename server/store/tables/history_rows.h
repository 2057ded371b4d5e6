// The players' undo histories as rows. Each function is for within a transaction.
#pragma once

#include "server/store/tables/prop_rows.h"

/// Reads the histories of those who edited last, as far as NG_MOST_ABSENT_CHANGES allows, and leaves out any
/// step that could not be in a world. What it leaves out, it removes from the file.
bool ng_history_rows_read(ng_prop_rows rows, ng_saved_histories *histories);

/// The changes may be in any order.
bool ng_history_rows_replace(ng_prop_rows rows, const ng_saved_histories *histories);

bool ng_history_rows_write_batch(ng_prop_rows rows, const ng_history_batch *batch);
