#pragma once

#include "shared/map/load.h"

void ng_print_info(const ng_level *level, const ng_map_info *info);
void ng_print_info_json(const ng_level *level, const ng_map_info *info);
