// What the selected props have in common, and where they differ. It needs no window.
#pragma once

#include "client/ui/inspector/brush_summary.h"
#include "client/ui/inspector/output_summary.h"

/// A key that some selected entity has, or that the classes of all of them define.
typedef struct ng_key_summary {
    char *name;
    const ng_member_def *def;              // NULL if no class defines it, or two do with different types
    NG_ARRAY(const ng_choice_def *) flags; // those that mean the same to every class
    char *value;                           // of the first entity that has the key; NULL if none has
    size_t count;                          // of the entities that have it
    bool is_mixed;                         // they differ, or only some have it
    uint32_t flags_of_any, flags_of_all;
} ng_key_summary;

typedef struct ng_triple_summary {
    ng_dvec values; // of the first prop
    bool is_mixed[3];
} ng_triple_summary;

/// All zero is empty. Its texts are UTF-8.
typedef struct ng_selection_summary {
    uint64_t world_hash; // that the keys are from
    uint32_t digest;     // of the selected ids
    bool is_held;        // so the poses change though the hash does not
    size_t entity_count;
    size_t brush_entity_count;     // of those
    NG_ARRAY(ng_key_summary) keys; // the first class's in its order, and then the rest in the map's
    const ng_class_def *def;       // NULL unless all have one class, and that is defined
    ng_output_summary outputs;
    ng_brush_summary brushes;
    ng_triple_summary position, rotation, scale;
    ng_dvec size;
} ng_selection_summary;

/// It reads again only what may have changed. The poses follow a drag.
void ng_selection_summary_update(ng_selection_summary *summary, const ng_world *world, uint32_t player);

/// Leaves it empty.
void ng_selection_summary_free(ng_selection_summary *summary);

/// NULL if it has no such key.
const ng_key_summary *ng_selection_summary_key(const ng_selection_summary *summary, const char *name);
