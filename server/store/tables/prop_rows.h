// Props as rows: the live ones, checkpoints of them, and the log of edits. Each function is for within a
// transaction.
#pragma once

#include "server/store/tables/batch.h"
#include "server/store/tables/prop_columns.h"

/// The checkpoint that stands for the world as it is.
#define NG_LIVE_PROPS 0

/// In order of id. Whatever could not be in a world fails as damage.
bool ng_prop_rows_read(ng_prop_rows rows, int64_t checkpoint, ng_prop_list *props);
bool ng_prop_rows_replace(ng_prop_rows rows, int64_t checkpoint, const ng_prop_list *props);

bool ng_prop_rows_write_batch(ng_prop_rows rows, const ng_batch *batch);

#define NG_EVERY_PLAYER 0

/// Newest first.
bool ng_prop_rows_read_edits(ng_prop_rows rows, uint32_t player, int64_t since, ng_edits *edits);

/// Oldest first.
bool ng_prop_rows_replace_edits(ng_prop_rows rows, const ng_edits *edits);

/// Notes that the log lacks edits that the player made at `time` or before.
bool ng_prop_rows_note_lost_edits(ng_database *db, uint32_t player, int64_t time);

/// The time of the last of the player's edits that the log may lack; 0 if it has them all.
int64_t ng_prop_rows_last_lost_edit(ng_database *db, uint32_t player);
