// The outputs that the selected entities share, and the names that suit their fields. It needs no window.
#pragma once

#include "shared/sim/keys/outputs.h"
#include "shared/sim/world/world.h"

typedef struct ng_output_row {
    ng_id id;
    char *fields[NG_OUTPUT_FIELD_COUNT];
    bool is_unknown[NG_OUTPUT_FIELD_COUNT]; // no entity is that target, or the class has no such output or
                                            // input
    bool takes_no_parameter;
} ng_output_row;

typedef NG_ARRAY(const ng_class_def *) ng_class_set; // each once; NULL stands for all with no definition

/// All zero is empty. Its texts are UTF-8.
typedef struct ng_output_summary {
    ng_class_set classes;         // of the selected entities that take outputs
    NG_ARRAY(ng_output_row) rows; // that are the same in all of those
    bool is_mixed;                // some have others too
} ng_output_summary;

ng_output_summary ng_output_summary_make(const ng_world *world, ng_ids selection);
void ng_output_summary_free(ng_output_summary *summary);

typedef struct ng_output_offer {
    char *name;
    const char *help; // may be empty
} ng_output_offer;

typedef NG_ARRAY(ng_output_offer) ng_output_offers;

/// What an output's name, target or input could be, each once. Where no definition says, they are those that
/// the map uses. `target` is the output's own, and only an input depends on it.
ng_output_offers ng_output_offers_make(const ng_output_summary *summary, const ng_world *world,
                                       ng_output_field field, const char *target);
void ng_output_offers_free(ng_output_offers *offers);
