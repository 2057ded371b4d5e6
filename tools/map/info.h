#pragma once

#include "shared/assets/survey.h"

void ng_print_info(const ng_level *level, const ng_map_info *info, const ng_survey *assets);
void ng_print_info_json(const ng_level *level, const ng_map_info *info, const ng_survey *assets);
