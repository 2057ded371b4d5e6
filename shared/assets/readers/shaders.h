// Quake 3's shader scripts, for the picture that an editor shows for each shader.
#pragma once

#include "shared/assets/form/asset.h"
#include "shared/base/table.h"

#define NG_MOST_SHADER_PICTURES 8

/// Its texts point into the script.
typedef struct ng_shader_look {
    ng_text name;
    ng_text pictures[NG_MOST_SHADER_PICTURES]; // to try in turn; any may be empty
    bool has_holes;                            // where the picture's alpha says
} ng_shader_look;

/// Adds what it can read to a table of ng_shader_look, by ng_text_hash() of the name. A later shader replaces
/// an earlier one. The script must be terminated.
void ng_read_shaders(ng_text script, ng_table *shaders);
