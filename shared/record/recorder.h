// Writes every command that a server runs, and what came of it, to a file that can be replayed.
#pragma once

#include "shared/base/time.h"
#include "shared/sim/edit/step_result.h"

typedef struct ng_recorder ng_recorder;

/// NULL on failure. The first flush replaces an older recording, but no other file, and one that is closed
/// before that leaves nothing. The level must last until then.
ng_recorder *ng_recorder_create(const char *path, const ng_level *level, ng_error *error);

/// Where an older recording has been moved because it was unfinished; or NULL.
const char *ng_recorder_set_aside(const ng_recorder *recorder);

/// For a server's watcher, whose context is the recorder.
void ng_recorder_add(void *context, const ng_step_result *result, ng_time now);

/// Likewise. What follows begins with an empty world on this level.
void ng_recorder_reload(void *context, const ng_level *level);

/// What follows begins with an empty world.
void ng_recorder_restart(ng_recorder *recorder);

/// Hands what has been added to the system. False, for good, once a write has failed.
bool ng_recorder_flush(ng_recorder *recorder, ng_error *error);

/// Ends the file and frees the recorder, which may be NULL. False if any of it was not written.
bool ng_recorder_close(ng_recorder *recorder, ng_error *error);
