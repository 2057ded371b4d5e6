// Changes and saves made-up glTF files.
#pragma once

#include "tools/lagsim/invent/figure.h"

/// Gives one of its nodes a member, which is written as JSON.
void set_in_node(json_t *model, size_t node, const char *name, const char *json);

/// Takes the model.
void save_model(json_t *model, const char *path);
