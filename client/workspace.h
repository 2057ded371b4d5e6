// A world that the editor has open: its client, and its server if the editor hosts it.
#pragma once

#include "client/launcher/paths.h"
#include "client/script/scenario_runner.h"
#include "server/hosting.h"
#include "server/map_file.h"
#include "server/server_thread.h"
#include "shared/export/export_file.h"

/// The workspace copies the address, the name, the map's path, the definitions and the game's folders. The
/// rest must outlive it.
typedef struct ng_workspace_desc {
    const char *address; // to join; NULL hosts `files`
    ng_level_files files;
    ng_saving_flags saving;
    ng_export_target export;
    ng_credentials credentials; // a host asks others for its password
    const char *name;
    ng_link_faults faults;
    bool no_predict;
    const ng_scenario *scenario; // plays in place of the user
} ng_workspace_desc;

typedef struct ng_workspace {
    ng_workspace_desc desc; // its address is the hosted one, once there is one
    char *address, *name, *map;
    ng_paths game_paths;
    ng_hosting hosting;
    ng_server_thread *server_thread;
    ng_scenario_runner *runner; // owns the client, if there is a scenario
    ng_client *client;
} ng_workspace;

ng_workspace *ng_workspace_create(const ng_workspace_desc *desc);

/// Loads the map and starts its server, unless there is an address to join.
bool ng_workspace_host(ng_workspace *workspace, ng_error *error);
void ng_workspace_connect(ng_workspace *workspace);

/// A frame's two halves. Input goes between them.
void ng_workspace_receive(const ng_workspace *workspace, ng_time now);
void ng_workspace_present(const ng_workspace *workspace);

bool ng_workspace_has_failed(const ng_workspace *workspace);

static inline bool ng_workspace_is_hosted(const ng_workspace *workspace)
{
    return workspace->hosting.server != NULL;
}

/// The other players on its own server.
size_t ng_workspace_guests(const ng_workspace *workspace);

/// Lets in whoever has the password, on every address of the machine. A port of 0 becomes the system's
/// choice.
bool ng_workspace_invite(ng_workspace *workspace, uint16_t *port, const ng_key *password, ng_error *error);
bool ng_workspace_stop_inviting(ng_workspace *workspace, ng_error *error);

/// As ng_map_file_read() and ng_hosting_reload(), with the map that it hosts. `hash` gets that of its bytes.
ng_map_state ng_workspace_check_map(const ng_workspace *workspace, uint64_t *hash, ng_error *error);
ng_reload_result ng_workspace_reload(ng_workspace *workspace, bool is_forced, ng_carried *carried,
                                     ng_error *error);

/// Waits for the last edits to reach the server and its disk. False if some have not.
bool ng_workspace_flush(const ng_workspace *workspace, ng_error *error);

/// Disconnects its client.
void ng_workspace_leave(const ng_workspace *workspace);

/// Leaves, tells any guests that the server is going, and frees it. False unless its world file has the whole
/// world. `workspace` may be NULL.
bool ng_workspace_close(ng_workspace *workspace, ng_error *error);
