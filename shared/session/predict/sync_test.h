// Proves that a rollback takes back everything, and that a replay repeats it.
#pragma once

#include "shared/session/predict/predictor.h"

/// Ends the preview, rolls back and replays. NULL if the world is then as it was; otherwise the
/// first field, or kind of entity, that is not.
const char *ng_sync_test(ng_predictor *predictor);
