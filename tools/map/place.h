#pragma once

#include "shared/map/load.h"

/// Answers each line of standard input as soon as it is read. Stops at one that is not a query.
bool ng_answer_queries(const ng_level *level, ng_error *error);
