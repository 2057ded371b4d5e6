// The editor's command line.
#pragma once

#include "client/editor/window.h"
#include "client/net/credentials.h"
#include "server/hosting.h"
#include "shared/assets/new_map.h"
#include "shared/export/export_file.h"
#include "shared/map/load.h"
#include "shared/transport/link_flags.h"

typedef struct ng_options {
    ng_program program; // for ng_program_finish()
    ng_level_files files;
    const ng_blank_map *new_map; // what to make the map as, before it is opened; or NULL
    ng_saving_flags saving;
    ng_credential_flags secrets;
    ng_export_target export;
    const char *connect, *name, *script, *screenshot, *leak;
    ng_window_desc window;
    ng_link_faults faults;
    bool no_predict, json, has_dialogs;
} ng_options;

/// Exits after --help, --version or wrong usage.
ng_options ng_options_parse(int argc, char **argv);
