// Notices, for the price of a few system calls, that something else may have changed a file.
#pragma once

#include <stdbool.h>
#include <sys/stat.h>

typedef struct ng_watch {
    int file;          // borrowed
    int closings;      // of inotify, or negative if the system has none to spare
    bool was_closed;   // by something that could write to it
    struct stat facts; // as they were last accepted
} ng_watch;

/// `file` is open, and at `path`.
ng_watch ng_watch_begin(int file, const char *path);
void ng_watch_end(const ng_watch *watch);

/// Whether `path` leads to the file.
bool ng_watch_is_at(const ng_watch *watch, const char *path);

/// It stays so until it is cleared.
bool ng_watch_is_suspect(ng_watch *watch);
void ng_watch_clear(ng_watch *watch);

/// After a write of our own.
void ng_watch_accept(ng_watch *watch);

/// Whether these are of one file, with nothing written to it in between.
bool ng_facts_equal(const struct stat *a, const struct stat *b);
