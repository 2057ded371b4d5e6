// Paths as users paste them, and as the settings keep them. The caller frees each result.
#pragma once

#include "shared/base/buffer.h"

/// Owns its paths. All zero is empty.
typedef NG_ARRAY(char *) ng_paths;

void ng_paths_add(ng_paths *paths, const char *path); // unless it is there
void ng_paths_remove(ng_paths *paths, const char *path);
void ng_paths_copy(ng_paths *to, const ng_paths *from);
void ng_paths_free(ng_paths *paths);

/// Replaces `*owned` with a copy of `text`, which may be NULL, or a part of it.
void ng_string_set(char **owned, const char *text);

/// What was typed or pasted in `folder`, which ends in a slash. Unless a file has that very name, it may have
/// blanks or quotes round it, start with ~/, or be a file: URI.
char *ng_path_from_typed(const char *folder, const char *typed);

/// A file's name need not be UTF-8, and JSON must be: such bytes are written as %XX, and so is a % that would
/// be read as one.
char *ng_path_escape(const char *path);
char *ng_path_unescape(ng_text escaped);

bool ng_path_is_folder(const char *path);
bool ng_path_is_plain_file(const char *path);

/// These two go by the ending.
bool ng_path_is_map(const char *path);
bool ng_path_is_definitions(const char *path);
