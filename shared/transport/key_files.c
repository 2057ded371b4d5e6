#include "shared/transport/key_files.h"

#include "shared/os/file.h"

#include <sodium.h>
#include <stdio.h>
#include <string.h>

static void wipe_and_free(char *text)
{
    if (text != NULL)
        sodium_memzero(text, strlen(text));
    free(text);
}

static ng_text first_line(const char *text)
{
    return ng_text_trim((ng_text){text, strcspn(text, "\n")});
}

bool ng_key_file_load(const char *path, ng_key *key, ng_error *error)
{
    if (!ng_file_exists(path)) {
        char line[sizeof(ng_key_text) + 1];
        *key = ng_key_random();
        snprintf(line, sizeof(line), "%s\n", ng_key_format(key).text);
        if (!ng_file_create_private(path, ng_text_of(line), error))
            return false;
    }
    char *text = ng_file_read_text(path, error); // another program may have made it first
    const bool is_read =
        text != NULL &&
        (ng_key_parse(first_line(text), key) ||
         ng_fail_at(error, path, 1,
                    "this is not a netgizmo key; restore the file, or remove it to get a new key"));
    wipe_and_free(text);
    return is_read;
}

ng_key ng_password_from(ng_text text)
{
    return ng_key_hash(&(ng_key){{0}}, text.start, text.length);
}

bool ng_password_file_load(const char *path, ng_key *password, ng_error *error)
{
    char *text = ng_file_read_text(path, error);
    const bool is_read =
        text != NULL &&
        (first_line(text).length > 0 || ng_fail_at(error, path, 1, "the first line must hold the password"));
    if (is_read)
        *password = ng_password_from(first_line(text));
    wipe_and_free(text);
    return is_read;
}
