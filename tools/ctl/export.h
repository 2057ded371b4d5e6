// The map with everyone's work in it, from a running server or from a world file.
#pragma once

#include "shared/export/export_file.h"
#include "shared/os/json.h"

/// Each returns what to tell the user, or NULL on failure. The target must have `files`, which may be empty.
json_t *ng_export_answer(const json_t *answer, ng_export_target target, ng_error *error);
json_t *ng_export_world_file(const char *path, ng_export_target target, ng_error *error);
