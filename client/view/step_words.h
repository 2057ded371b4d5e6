// A player's undo steps in words, such as "Set light to 300 on 3 lights", for the history panel.
#pragma once

#include "shared/sim/world/world.h"

typedef struct ng_step_words {
    char text[256];
} ng_step_words;

ng_step_words ng_step_words_of(const ng_world *world, const ng_undo_step *step);

typedef struct ng_listed_step {
    uint32_t number;
    uint64_t digest; // by which it is known to be the same step still
    ng_step_words words;
} ng_listed_step;

/// All zero is empty.
typedef struct ng_step_list {
    NG_ARRAY(ng_listed_step) steps; // oldest first
    size_t done;                    // of those; the rest can be redone
} ng_step_list;

/// Only the steps that are new are put into words.
void ng_step_list_update(ng_step_list *list, const ng_world *world, uint32_t player);
void ng_step_list_free(ng_step_list *list);
