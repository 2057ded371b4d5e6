#pragma once

#include "shared/export/export_file.h"

/// Replays a recording, prints what it came to, and exports that if the target has a path.
bool ng_replay_and_report(const char *path, bool json, ng_export_target export, ng_error *error);
