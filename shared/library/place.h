// ng_place(), with the rules that the editor adds.
#pragma once

#include "shared/placer/placer.h"

ng_result ng_place_by_rules(const ng_collision *collision, const ng_place_query *query,
                            const ng_place_rules *rules, ng_placement *placement);
