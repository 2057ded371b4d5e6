// Chooses which of many players' labels to draw, so that each can be read.
#pragma once

#include "client/view/rect.h"
#include "shared/base/memory.h"

/// More would hide the world that they label.
#define NG_MOST_LABELS 24

typedef struct ng_label {
    ng_rect rect;
    double depth; // of what it labels
    uint32_t player;
} ng_label;

typedef NG_ARRAY(ng_label) ng_labels;

/// Keeps the nearest, leaving out any that would overlap a nearer one.
void ng_declutter(ng_labels *labels);
