#pragma once

#include "shared/base/buffer.h"

#define NG_LARGEST_FILE_MIB 512

/// Appends the file's bytes, just as they are.
bool ng_file_read(const char *path, ng_buffer *bytes, ng_error *error);

/// A whole text file as editors save it: a byte-order mark is dropped, UTF-16 becomes UTF-8, and
/// every line ends in '\n'. The caller frees the result, which is terminated. NULL on failure.
char *ng_file_read_text(const char *path, ng_error *error);

/// All or nothing: a failure or a crash leaves whatever was there before.
bool ng_file_write(const char *path, ng_text bytes, ng_error *error);

/// Fails if anything is at `path` already, even a link that leads nowhere.
bool ng_file_create(const char *path, ng_text bytes, ng_error *error);

/// Makes a whole file that only its owner can read; one that is there already is left as it is.
bool ng_file_create_private(const char *path, ng_text bytes, ng_error *error);

/// As rename(), and then syncs the folder, so that the new name outlasts a loss of power. Returns 0 or an
/// errno.
int ng_file_rename(const char *from, const char *to);

bool ng_file_append(const char *path, ng_text bytes, ng_error *error);

/// Raises the limit on open files and sockets as far as the system allows.
void ng_file_allow_many(void);

bool ng_file_exists(const char *path);

typedef enum ng_occupant {
    NG_OCCUPANT_NONE, // no file, an empty one, a pipe or a device: nothing that writing would lose
    NG_OCCUPANT_MARKED,
    NG_OCCUPANT_OTHER,
} ng_occupant;

/// Whether the file at `path` starts with `mark`. One that is cut short within the mark counts as marked.
ng_occupant ng_file_occupant(const char *path, const char *mark);

/// Guards against overwriting the wrong file: fails if one exists at `path` that neither has this ending nor
/// starts with `mark`.
bool ng_file_check_same_type(const char *path, const char *ending, const char *mark, ng_error *error);

/// Ignores letter case.
bool ng_file_has_ending(const char *path, const char *ending);

/// Whether both paths lead to one file, also through links.
bool ng_file_is_same(const char *a, const char *b);

/// `path` as the file `origin` means it: relative to that file's folder. The caller frees it.
char *ng_file_beside(const char *origin, ng_text path);

/// With the links of its folder resolved, if that exists.
char *ng_path_absolute(const char *path);

/// The last part of a path, and that without its extension.
const char *ng_file_name(const char *path);
ng_text ng_file_stem(const char *path);
