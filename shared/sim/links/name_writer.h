// Writes names into the keys and outputs of working copies of props.
#pragma once

#include "shared/sim/keys/key_text.h"
#include "shared/sim/keys/outputs.h"
#include "shared/sim/links/name_index.h"

typedef struct ng_name_writer {
    const ng_world *world;
    ng_blobs *blobs;        // gets the new data; the world's must be its outer table
    ng_table changed;       // of props, by id. The caller frees it
    bool makes_up_names;    // so the keys that it replaces are marked as no player's
    ng_key_refusal refusal; // the first
} ng_name_writer;

/// The prop with the changes so far. The pointer lasts until the next call.
ng_prop *ng_name_writer_prop(ng_name_writer *w, ng_id id);

void ng_name_writer_set(ng_name_writer *w, ng_id id, ng_map_key key);

/// Of two mentions in one output, replace the later first.
void ng_name_writer_replace(ng_name_writer *w, const ng_mention *mention, ng_text name);

void ng_name_writer_add_output(ng_name_writer *w, ng_id id, ng_id output,
                               const ng_text fields[NG_OUTPUT_FIELD_COUNT]);
