// Which texture a face has, and how it lies there.
#pragma once

#include "shared/brush/alignment.h"

typedef struct ng_face_look {
    uint32_t texture; // in a list of names, from 1; or 0 for none
    ng_alignment_form form;
    ng_alignment alignment;
    bool is_visible, is_sky; // in the game; a face of a kind has neither set
} ng_face_look;
