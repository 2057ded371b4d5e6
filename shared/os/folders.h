// The user's folders, as the XDG Base Directory Specification has them.
#pragma once

#include "shared/base/error.h"

/// `name` in netgizmo's data folder, with every folder above it made. The caller frees it. NULL on
/// failure.
char *ng_data_path(const char *name, ng_error *error);

/// The same in its cache folder, and in its configuration folder.
char *ng_cache_path(const char *name, ng_error *error);
char *ng_config_path(const char *name, ng_error *error);

/// A folder for sockets that only this user can enter, made if need be. The caller frees it.
char *ng_runtime_folder(ng_error *error);
