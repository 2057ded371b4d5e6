#pragma once

#include "shared/base/error.h"
#include "shared/base/text.h"

/// A whole text file as editors save it: a byte-order mark is dropped, UTF-16 becomes UTF-8, and
/// every line ends in '\n'. The caller frees the result, which is terminated. NULL on failure.
char *ng_file_read_text(const char *path, ng_error *error);

/// `path` as the file `origin` means it: relative to that file's folder. The caller frees it.
char *ng_file_beside(const char *origin, ng_text path);

/// The last part of a path.
const char *ng_file_name(const char *path);
