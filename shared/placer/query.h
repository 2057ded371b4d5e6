// The placer's entry point. It checks the query, and fills in its defaults.
#pragma once

#include "shared/placer/rules.h"

/// ng_place(), with the rules that the editor adds.
ng_problem ng_place_by_rules(const ng_collision *collision, const ng_place_query *query,
                             const ng_place_rules *rules, ng_placement *placement);
