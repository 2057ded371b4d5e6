// Who a client is, what lets it in, and which servers it trusts.
#pragma once

#include "shared/os/program.h"
#include "shared/transport/keys.h"

#include <stdio.h>

/// All zero is an anonymous client with no password, which trusts the first key that it is shown.
typedef struct ng_credentials {
    ng_key identity; // the user's secret, from which each server gets a token for each name
    ng_key password;
    ng_key server_key; // the only one to accept
    char *pins;        // the file's path
    bool only_views;
    FILE *log; // for a warning that the password was not asked for
} ng_credentials;

typedef struct ng_credential_flags {
    const char *password_file, *server_key;
    bool only_views;
} ng_credential_flags;

/// Rows for a program's table of flags.
#define NG_CREDENTIAL_FLAGS(flags)                                                                          \
    {"--password-file", "FILE", "its first line is the server's password", .text = &(flags).password_file}, \
        {"--server-key", "KEY", "accept only this key, and pin it in place of an older one",                \
         .text = &(flags).server_key},                                                                      \
    {                                                                                                       \
        "--view", NULL, "join to look, not to edit", .on = &(flags).only_views                              \
    }

/// With the identity and the pins of the user's data folder; if that cannot be used, it warns on
/// standard error. The caller frees `pins`, even on failure.
bool ng_credentials_load(const ng_credential_flags *flags, ng_credentials *credentials, ng_error *error);

/// Whether `key` is the one to expect at `address`, which has its port.
bool ng_credentials_trust(const ng_credentials *credentials, const char *address, const ng_key *key,
                          ng_error *error);

/// The same each time for one user, server and name, and of no use on any other server.
ng_key ng_credentials_token(const ng_credentials *credentials, const ng_key *server_key, const char *name);
