// What passes between the editor and other programs: the map to a file, and map text to and from the
// clipboard.
#pragma once

#include "client/editor/editor_state.h"
#include "shared/export/export_file.h"

/// All zero but for the target is a new one; free `fresh_path`.
typedef struct ng_export_actions {
    ng_export_target target;
    char *fresh_path; // chosen at the first save, if the target has no path
    bool has_exported;
    uint64_t exported_hash, file_hash; // of the world, and of the bytes
    uint32_t exported_run;             // of the server
} ng_export_actions;

/// Does what the editor state has asked for, if anything, and sets its status message to the result.
void ng_export_actions_run(ng_export_actions *export_actions, ng_editor_state *state);
