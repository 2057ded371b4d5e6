// Carries all that a world file holds over to the next version of its map.
#pragma once

#include "server/merge/merge.h"
#include "server/store/tables/prop_rows.h"

#include <stdio.h>

typedef struct ng_carried {
    ng_merge_counts counts;
    ng_prop_list in_walls; // that the new map has put a wall through
} ng_carried;

/// For within a transaction. It rewrites the props, the checkpoints, the log of edits and the undo steps, and
/// gives `to` its carried entities. The caller frees `in_walls`.
ng_carried ng_carry_over(ng_database *db, const ng_level *from, ng_level *to, ng_export_claim claim,
                         bool is_edited);

/// `copy` is the file that has the world as it was.
void ng_carried_log(const ng_carried *carried, const ng_level *level, const char *map, const char *copy,
                    FILE *log);
