// A folder, a PAK or a PK3, whose files are found as a game finds them: in any letter case, and with either
// slash. No path leads out of it, by ".." or by a link. Only one thread may use a mount at a time.
#pragma once

#include "shared/base/buffer.h"

/// In bytes. No larger file is read whole.
#define NG_LARGEST_ASSET_FILE_MIB 128

typedef struct ng_mount ng_mount;

/// A plain file. It lasts as long as its mount.
typedef struct ng_mounted_file {
    ng_mount *mount;
    const char *path; // as the mount spells it; NULL if there is no such file
} ng_mounted_file;

/// NULL on failure.
ng_mount *ng_mount_open(const char *path, ng_error *error);
void ng_mount_close(ng_mount *mount);

/// As it was given.
const char *ng_mount_path(const ng_mount *mount);

ng_mounted_file ng_mount_find(ng_mount *mount, ng_text path);
bool ng_mount_has_folder(ng_mount *mount, ng_text path);

/// `path` is from the top of the mount, and lasts as long as it.
typedef void ng_mount_visitor(void *context, ng_mount *mount, const char *path);

/// Visits the files of a folder, in the order of their names, and those of `depth` levels of folders below
/// it.
void ng_mount_visit(ng_mount *mount, ng_text folder, int depth, ng_mount_visitor *visit, void *context);

/// These two append to `bytes`. The second fails unless the file has all of that range.
bool ng_mounted_file_read(ng_mounted_file file, ng_buffer *bytes, ng_error *error);
bool ng_mounted_file_read_range(ng_mounted_file file, uint64_t offset, uint64_t size, ng_buffer *bytes,
                                ng_error *error);

/// Puts the file's whole path and a colon before the message, and returns false.
bool ng_mounted_file_blame(ng_mounted_file file, ng_error *error);
