// Secrets that are kept in files.
#pragma once

#include "shared/base/error.h"
#include "shared/transport/keys.h"

/// Makes the file, which only its owner can read, if there is none.
bool ng_key_file_load(const char *path, ng_key *key, ng_error *error);

/// A hash of the file's first line, without the blanks at its ends.
bool ng_password_file_load(const char *path, ng_key *password, ng_error *error);

ng_key ng_password_from(ng_text text);
