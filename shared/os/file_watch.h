// Tells when another program has finished writing a file, in place or by renaming another to it.
#pragma once

#include "shared/base/time.h"

#include <stdbool.h>
#include <stdint.h>

/// A file that has not changed for this long has settled.
#define NG_SETTLING_TIME (200 * NG_MILLISECOND)

/// Differs after each write or replacement. 0 if there is no plain file there.
uint64_t ng_file_version(const char *path);

/// False too where the system does not say, as for another user's file.
bool ng_file_is_open_for_writing(const char *path);

/// All zero is a new one.
typedef struct ng_file_watch {
    uint64_t stamp;
    ng_time changed_at;
} ng_file_watch;

/// Call it again and again. True while the file is there, has settled, and is not open for writing.
bool ng_file_watch_has_settled(ng_file_watch *watch, const char *path, ng_time now);
