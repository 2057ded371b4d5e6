// The placer's entry point. It checks the query, and what the collision's callbacks answer.
#pragma once

#include "shared/placer/rules.h"

/// ng_place(), with the rules that the editor adds.
ng_result ng_place_by_rules(const ng_collision *collision, const ng_place_query *query,
                            const ng_place_rules *rules, ng_placement *placement);
