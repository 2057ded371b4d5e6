#pragma once

#include "shared/assets/readers/models.h"

/// A model in any of the games' formats, by its first bytes. The asset is checked, or else left empty.
bool ng_read_model(const ng_model_source *source, ng_asset *asset, ng_error *error);
