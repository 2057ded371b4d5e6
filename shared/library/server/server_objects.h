// A session server's objects, as its host reads and changes them.
#pragma once

#include "shared/library/server/server_state.h"

/// Writes a prop that is possible, or removes one of NG_NO_KIND. Whoever is in the way loses their hold.
/// `blobs` has its data.
void ng_session_server_spawn(ng_session_server *server, const ng_prop *prop, const ng_blobs *blobs);
