// A world with no network, whose map is reloaded through a world file in memory.
#pragma once

#include "server/store/carry_over.h"
#include "server/store/memory_file.h"
#include "tests/support/editing.h"

typedef struct merging {
    editing e;
    ng_memory_file memory;
    ng_counters counters;
    ng_table logged;    // of ng_prop: the world's rows as the log has left them
    ng_blobs blobs;     // of those
    ng_carried carried; // by the last reload
} merging;

/// The map is called "a.map". The player, who is "ana", has joined.
merging merging_start(const char *map);
void merging_free(merging *m);

/// Logs what has changed since the last call, as one command.
void merging_log(merging *m);

/// The caller frees it.
char *merging_export(const merging *m);

/// The player keeps their undo steps, and loses their selection.
void merging_reload(merging *m, const char *name, const char *map);

/// A world of the checkpoint that the last reload made. The caller destroys it.
ng_world *merging_our_side(merging *m);

/// A .map as TrenchBroom would save it: with each brush's faces in another order, and other points for their
/// planes. The caller frees it.
char *resaved_map(const char *text);
