// Whole copies of a world file beside it: FILE.backup-1 is the newest.
#pragma once

#include "server/store/tables/database.h"

#define NG_DEFAULT_BACKUPS 5
#define NG_MOST_BACKUPS 1000
#define NG_DEFAULT_BACKUP_MINUTES 60

/// When the newest was made, in Unix time; 0 if there is none.
int64_t ng_backups_newest_time(const char *path);

/// Whether the file has been written since the newest was made.
bool ng_backups_are_stale(const char *path);

/// The file's rescue copy, if that is newer than the file; or NULL. The caller frees it.
char *ng_backups_newer_rescue(const char *path);

/// The file's rescue copy, or else its newest backup; NULL if it has neither. The caller frees it.
char *ng_backups_find(const char *path);

/// Makes a new backup, and keeps that many. No old one is removed until the new one is complete.
bool ng_backups_rotate(ng_database *db, uint32_t kept);

/// A copy that no rotation touches, at `path`.`label`, with a number if that is taken. The caller frees
/// the name. NULL on failure.
char *ng_backups_keep(ng_database *db, const char *path, const char *label);

/// The same, for a rescue copy: beside the file, or else in the data folder, since the file's own may be
/// gone.
char *ng_backups_rescue(ng_database *db);
