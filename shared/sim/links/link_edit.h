// The edit that makes some entities target another. docs/links.md has its rules.
#pragma once

#include "shared/sim/keys/key_text.h"
#include "shared/sim/world/world.h"

/// In place of a key, this and an output's id, as in "output:0:2", mean the target of that output.
#define NG_OUTPUT_KEY_PREFIX "output:"

typedef struct ng_link_edit {
    ng_key_refusal refusal;
    ng_prop_list props; // those that change, in order of id
    ng_blobs blobs;     // their new data

    // For telling the player. They are in the map's encoding.
    ng_buffer name;             // of the target
    ng_buffer dropped;          // a name that some entity has, and that a source no longer targets; or empty
    bool is_shared;             // the target and what the sources targeted already now have one name...
    ng_buffer given_up;         // ...which replaces this one; or empty
    const char *output, *input; // of an output that makes the link; or NULL
} ng_link_edit;

/// It changes nothing. `key` is in the map's encoding. Sources that are no entities are passed over, and so
/// is the target itself. `new_output` is the id for any outputs that it adds.
ng_link_edit ng_link_edit_make(const ng_world *world, ng_ids sources, ng_text key, ng_id target,
                               ng_id new_output);
void ng_link_edit_free(ng_link_edit *edit);
