// Unix stream sockets, named by paths of any length.
#pragma once

#include "shared/base/error.h"

/// Each returns a descriptor, or -1 with errno set.
int ng_local_connect(const char *path);

/// Only the owner can open it, and it does not block. It replaces a socket that nothing listens on.
int ng_local_listen(const char *path);

/// Accepts a non-blocking connection from the owner or root, and closes anyone else's.
int ng_local_accept(int listener);
