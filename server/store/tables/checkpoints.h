// Named copies of the props, inside the world file. Each function is for within a transaction.
#pragma once

#include "server/store/tables/prop_rows.h"

#define NG_MOST_CHECKPOINTS 100

/// The props as they were just before the last restore or revert that changed any.
#define NG_SAFETY_CHECKPOINT "before-last-change"

typedef struct ng_checkpoint {
    int64_t id, time, props;
    ng_name name;
} ng_checkpoint;

typedef NG_ARRAY(ng_checkpoint) ng_checkpoints;

bool ng_checkpoint_name_check(ng_text name, ng_error *error);

int64_t ng_checkpoints_count(ng_database *db);

/// Oldest first.
bool ng_checkpoints_list(ng_database *db, ng_checkpoints *list);

/// The first fails if the name is taken, and the others if there is no such checkpoint.
bool ng_checkpoints_make(ng_database *db, const char *name, int64_t time);
bool ng_checkpoints_read(ng_prop_rows rows, const char *name, ng_prop_list *props);
bool ng_checkpoints_remove(ng_database *db, const char *name);

bool ng_checkpoints_make_safety(ng_prop_rows rows, const ng_prop_list *props, int64_t time);

/// For our side of a reload's conflicts. It is called "before-reload-" and a number.
bool ng_checkpoints_make_for_reload(ng_prop_rows rows, const ng_prop_list *props, int64_t time,
                                    ng_name *name);

/// Gives the safety checkpoint, if there is one, a name of its own, so that the next does not replace it.
bool ng_checkpoints_keep_safety(ng_database *db);
