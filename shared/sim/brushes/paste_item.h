// The argument of a paste: map text that the client has parsed, so that the step is quick to run again. It is
// a list of these items, and recordings store the bytes. The step trusts none of it.
#pragma once

#include "shared/sim/world/prop.h"

/// A prop of the catalogue, an entity, or with no keys some brushes of the world. Its texts are borrowed.
typedef struct ng_paste_item {
    bool is_prop;
    ng_prop prop;                   // its kind, its pose and its travel
    ng_blob turns;                  // of the joints of a model
    ng_map_key_array keys, outputs; // in the map's encoding
    NG_ARRAY(ng_text) brushes;      // each as ng_faces_encode() gives it from the world's origin
} ng_paste_item;

void ng_paste_item_free(ng_paste_item *item);

void ng_paste_item_write(const ng_paste_item *item, ng_bytes *out);

/// Replaces the item by the first of `*rest`, and removes that. False if it is malformed.
bool ng_paste_item_read(ng_text *rest, ng_paste_item *item);

/// Whether an export gives the key its value, so that a pasted entity does not bring it along.
bool ng_paste_key_is_reserved(ng_game game, bool has_brushes, ng_text name);

/// Why the map cannot hold the key or the output, to follow "it"; or NULL. This allows more than a player
/// may type, such as the escaped quotes and the coloured letters that real maps have.
const char *ng_paste_key_fault(const ng_key_index *map, ng_map_key key);
