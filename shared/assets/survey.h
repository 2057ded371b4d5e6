// Which of a map's textures and models the host has.
#pragma once

#include "shared/assets/asset_finder.h"

/// Of distinct names, in any letter case.
typedef struct ng_asset_tally {
    size_t found;
    NG_ARRAY(char *) missing; // in order
} ng_asset_tally;

typedef struct ng_survey {
    ng_asset_tally textures, models;
} ng_survey;

/// If it `decodes`, a damaged one counts as missing, and the finder warns of it.
ng_survey ng_survey_make(ng_asset_finder *finder, const ng_level *level, bool decodes);
void ng_survey_free(ng_survey *survey);
