// Carries all that a world file holds over to the next version of its map.
#pragma once

#include "server/merge/conflicts.h"
#include "server/merge/counts.h"
#include "server/store/tables/prop_rows.h"
#include "shared/map/export/export_claim.h"
#include "shared/net/protocol/reload_message.h"

#include <stdio.h>

typedef struct ng_carry_over_desc {
    const ng_level *from;
    ng_level *to;
    ng_export_claim claim;
    const char *reloaded; // the whole path of the new map, if the world is being served; otherwise NULL
    uint64_t flag_hash;   // with that, as in ng_last_merge
} ng_carry_over_desc;

/// All zero is empty.
typedef struct ng_carried {
    ng_merge_counts counts;
    ng_prop_list in_walls; // that the new map has put a wall through

    // Only of a reload.
    ng_conflicts conflicts;
    ng_name checkpoint; // that has our side of those; empty if there are none
    ng_renumbering renumbering;
} ng_carried;

/// Whether any player has edited the world.
bool ng_world_is_edited(ng_database *db);

/// For within a transaction. It rewrites the level, the props, the checkpoints, the log of edits and the undo
/// steps, and gives `to` its carried entities.
ng_carried ng_carry_over(ng_database *db, const ng_carry_over_desc *desc);
void ng_carried_free(ng_carried *carried);

/// `copy` is the file that has the world as it was; it may be NULL.
void ng_carried_log(const ng_carried *carried, const ng_level *level, const char *map, const char *copy,
                    FILE *log);
