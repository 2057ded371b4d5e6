// The dedicated server's options, from its command line, its environment and its settings file.
#pragma once

#include "server/hosting.h"
#include "shared/os/flag_sources.h"

typedef struct ng_server_options {
    ng_program program; // for ng_program_finish()
    ng_level_files files;
    ng_saving_flags saving;
    ng_server_desc server;
    ng_store_desc store;
    int64_t scatter;
    bool has_http;
    ng_address http;
    ng_flag_sources sources; // the caller frees it
    const char *password_file, *viewer_password_file, *key_file, *control, *recording;
} ng_server_options;

/// Exits after --help, --version or wrong usage.
ng_server_options ng_server_options_parse(int argc, char **argv);

/// Reads the passwords and the key into `server`.
bool ng_server_options_load_secrets(ng_server_options *options, ng_error *error);
