// Opening a world file: to serve it, or to read it while something else may be serving it.
#pragma once

#include "server/store/tables/contents.h"
#include "server/store/tables/database.h"
#include "shared/map/export/export_claim.h"
#include "shared/map/load.h"

#include <stdio.h>

typedef struct ng_world_file_desc {
    const char *path;
    ng_level_files files; // for a new world; an old one takes its catalogue from them, and checks its map
    bool carries_over;    // moves the props over if the map differs
    bool follows_map;     // the same, but only while nobody has edited the world
    FILE *log;
} ng_world_file_desc;

typedef struct ng_world_file {
    char *path;
    int lock;
    ng_database db;
    ng_level *level;
    ng_contents contents; // as they were when it was opened
    char *reloaded_map;   // the whole path of its map, if a reload has put that in place of the one that was
                          // named
    uint64_t flag_hash;   // with that, as in ng_last_merge
    bool is_new;
    bool has_other_map; // it was refused, since it holds another version of the map
} ng_world_file;

/// Makes the file if there is none, and keeps every other server off it. Close it even if this fails.
bool ng_world_file_open(ng_world_file *file, const ng_world_file_desc *desc, ng_error *error);

/// For ng_last_merge.
uint64_t ng_map_hash(const ng_level *level);

/// It counts for the first merge of that file, and not for later edits of the same.
ng_export_claim ng_claim_of_new_map(const ng_level *old, const ng_level *level, const char *path);

/// From now on it writes to the world file at `path`, and keeps its own path for messages. On failure it
/// stays as it was, and its database says why.
bool ng_world_file_switch(ng_world_file *file, const char *path);

/// Whether `path` leads to the file that it is writing.
bool ng_world_file_is_at(const ng_world_file *file, const char *path);

/// Reads a copy, and changes nothing. The props have the kinds of `level`, if that is given. Close it
/// even if this fails.
bool ng_world_file_read(ng_world_file *file, const char *path, const ng_level *level, ng_error *error);

/// Whether a server or an editor has it open. Not for a process that has it open itself.
bool ng_world_file_is_served(const char *path);

void ng_world_file_close(ng_world_file *file);
