// Props as rows: the live ones, checkpoints of them, and the log of edits. Kinds are stored by name, so
// the catalogue may change. Each function is for within a transaction.
#pragma once

#include "server/store/batch.h"
#include "server/store/database.h"

/// The checkpoint that stands for the world as it is.
#define NG_LIVE_PROPS 0

/// The level that the rows' kinds are looked up in.
typedef struct ng_prop_rows {
    ng_database *db;
    const ng_level *level;
} ng_prop_rows;

/// In order of id. Whatever could not be in a world fails as damage.
bool ng_prop_rows_read(ng_prop_rows rows, int64_t checkpoint, ng_prop_list *props);
bool ng_prop_rows_replace(ng_prop_rows rows, int64_t checkpoint, const ng_prop_list *props);

bool ng_prop_rows_write_batch(ng_prop_rows rows, const ng_batch *batch);

#define NG_EVERY_PLAYER 0

/// Newest first.
bool ng_prop_rows_read_edits(ng_prop_rows rows, uint32_t player, int64_t since, ng_edits *edits);
