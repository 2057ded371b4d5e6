// Watches the file of the map that the editor hosts, offers to merge it once another program has saved it,
// and merges it when the user asks.
#pragma once

#include "client/launcher/launcher.h"
#include "client/workspace.h"
#include "shared/os/file_watch.h"

/// All zero is a new one, as each world needs.
typedef struct ng_live_link {
    ng_file_watch watch;
    uint64_t seen_stamp; // of the version that has been offered, or passed over
    ng_time looked_at;
} ng_live_link;

/// It keeps the launcher's notice up to date. `warning` is set if a file that has been saved cannot be read,
/// and `news` if there was nothing to merge.
void ng_live_link_update(ng_live_link *link, ng_workspace *workspace, ng_launcher *launcher,
                         ng_error *warning, ng_error *news);
