// The expression in an FGD's model(...), which chooses an entity's model by its keys. docs/asset-files.md has
// its grammar.
#pragma once

#include "shared/math/dvec.h"
#include "shared/sim/world/map_keys.h"

typedef struct ng_model_choice {
    char path[256]; // empty for none
    double skin, frame;
    ng_dvec scale;
} ng_model_choice;

/// False if the expression is malformed, or none of its cases holds.
bool ng_model_expression_evaluate(ng_text expression, ng_keys keys, ng_model_choice *choice);

/// From one number or three, all above 0. False, with `scale` unchanged, from anything else.
bool ng_model_scale_read(ng_text text, ng_dvec *scale);
