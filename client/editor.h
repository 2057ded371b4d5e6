// The editor's window, for one client: it takes the user's input, and draws.
#pragma once

#include "client/editor/window.h"
#include "client/launcher/launcher.h"
#include "client/net/client.h"
#include "shared/assets/asset_worker.h"
#include "shared/export/export_file.h"

typedef struct ng_editor ng_editor;

typedef struct ng_editor_desc {
    ng_window_desc window;
    const char *address; // to show while connecting; must outlive the editor
    bool scripted;       // a script steers the client
    ng_export_target export;
    const char *world_path;  // where its own server saves, to tell the user; may be NULL
    ng_launcher *launcher;   // for the File menu; may be NULL
    ng_asset_worker *assets; // of its own server; NULL for a guest
} ng_editor_desc;

/// NULL on failure.
ng_editor *ng_editor_create(const ng_editor_desc *desc, ng_error *error);
void ng_editor_destroy(ng_editor *editor);

/// Forgets the last client, which may be gone already. The window stays as it is.
void ng_editor_change_world(ng_editor *editor, const ng_editor_desc *desc, bool keeps_camera);

/// Shows it, and prints it. False, with neither done, until there is a world to show it over.
bool ng_editor_warn(ng_editor *editor, const char *warning);

/// The same for a message that is no warning.
bool ng_editor_tell(ng_editor *editor, const char *news);

const ng_window *ng_editor_window(const ng_editor *editor);

/// Call it between receiving and presenting. False once the user has closed the window, which takes
/// two tries if that would lose work.
bool ng_editor_take_input(ng_editor *editor, ng_client *client, ng_time now);

/// Whether the user has made edits that neither the server's disk nor an export has, or is about to have.
bool ng_editor_has_unsaved_work(const ng_editor *editor);

/// Ends any drag where it is, so that quitting keeps it.
void ng_editor_end_input(ng_editor *editor);

/// Whether the last frame had every texture and model that it is going to get.
bool ng_editor_has_all_assets(const ng_editor *editor);

/// For the end of a script. Call the first in each frame until it is true, since a guest's .glb needs assets.
bool ng_editor_prepare_export(ng_editor *editor);
bool ng_editor_export(const ng_editor *editor, const ng_world *world, ng_error *error);

void ng_editor_draw(ng_editor *editor, const ng_client *client);
