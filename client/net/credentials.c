#include "client/net/credentials.h"

#include "client/net/pins.h"
#include "shared/os/folders.h"
#include "shared/transport/key_files.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

static void load_user_files(ng_credentials *credentials)
{
    ng_error error;
    char *path = ng_data_path("identity.key", &error);
    if (path != NULL)
        credentials->pins = ng_data_path("known_servers", &error);
    if (path == NULL || !ng_key_file_load(path, &credentials->identity, &error)) {
        credentials->identity = ng_key_random();
        fprintf(stderr, "warning: servers will not know you again: %s\n", error.message);
    }
    free(path);
}

bool ng_credentials_load(const ng_credential_flags *flags, ng_credentials *credentials, ng_error *error)
{
    *credentials = (ng_credentials){.only_views = flags->only_views, .log = stderr};
    if (flags->server_key != NULL &&
        !ng_key_parse(ng_text_trim(ng_text_of(flags->server_key)), &credentials->server_key))
        return ng_fail(error, "--server-key takes the 43 characters that 'netgizmo-ctl status' shows");
    if (flags->password_file != NULL &&
        !ng_password_file_load(flags->password_file, &credentials->password, error))
        return false;
    load_user_files(credentials);
    return true;
}

bool ng_credentials_trust(const ng_credentials *credentials, const char *address, const ng_key *key,
                          ng_error *error)
{
    const bool is_named = ng_key_is_set(&credentials->server_key);
    if (is_named && !ng_key_equal(key, &credentials->server_key))
        return ng_fail(
            error,
            "the server at %s has the key %s, and not the one that was expected, so nothing was sent to it",
            address, ng_key_format(key).text);
    return credentials->pins == NULL || ng_pins_check(credentials->pins, address, key, is_named, error);
}

ng_key ng_credentials_token(const ng_credentials *credentials, const ng_key *server_key, const char *name)
{
    return ng_user_token(&credentials->identity, server_key, name);
}
