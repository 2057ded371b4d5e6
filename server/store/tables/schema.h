// The world file's tables, and the migration from each version to the next.
#pragma once

#include "server/store/tables/database.h"

#include <stddef.h>

/// Step N takes a file from version N to N + 1, and an empty one is version 0.
typedef struct ng_migrations {
    const char *const *steps;
    size_t count;
} ng_migrations;

extern const ng_migrations ng_world_migrations;

/// Refuses a file that is not ours, or is newer than these steps lead to.
bool ng_schema_version(ng_database *db, const ng_migrations *migrations, size_t *version);

/// Within a transaction.
bool ng_schema_migrate(ng_database *db, const ng_migrations *migrations, size_t from);
