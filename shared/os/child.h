// Runs a library's file reader in a process of its own, where a crash, an endless loop or a huge allocation
// is only a failure.
#pragma once

#include "shared/base/error.h"
#include "shared/base/memory.h"

/// `error` starts empty.
typedef bool ng_child_job(void *context, ng_bytes *result, ng_error *error);

/// Waits for the job, which has a minute and 2 GiB. Its changes to memory are lost, but for its result, which
/// is appended, and its error.
bool ng_run_in_child(ng_child_job *job, void *context, ng_bytes *result, ng_error *error);
