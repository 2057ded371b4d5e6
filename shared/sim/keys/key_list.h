// A working copy of one entity's keys. Its first keys are those of the map's entity, at the same indices, so
// an export can tell which lines to change. A removed key stays in the list, with no value.
#pragma once

#include "shared/sim/world/level.h"

typedef struct ng_key_state {
    ng_pose pose;  // that the entity had when the key had this value
    bool is_set;   // a player has set or removed it...
    bool is_final; // ...on this very prop, and not on one that it was then duplicated from in a batch
} ng_key_state;

typedef struct ng_key_list {
    ng_game game;
    const ng_kind *kind;
    ng_keys source;
    ng_map_key_array keys;
    NG_ARRAY(ng_key_state) states; // of each key
    size_t stored_count;           // the keys after these were added by code, and are in no map or blob
    NG_ARRAY(char *) texts;        // that the list owns
} ng_key_list;

/// The list borrows the text of `source`.
ng_key_list ng_key_list_make(ng_game game, const ng_kind *kind, ng_keys source);
void ng_key_list_free(ng_key_list *list);

/// Valid until a key is added.
static inline ng_keys ng_key_list_view(const ng_key_list *list)
{
    return (ng_keys){list->keys.items, list->keys.count};
}

/// The index of the last key of that name, removed or not; the count of keys if there is none.
size_t ng_key_list_index(const ng_key_list *list, ng_text name);

/// All zero if there is no such key.
ng_key_state ng_key_list_state(const ng_key_list *list, const char *name);

/// Sets the value of the last key of that name, or appends the key, and returns its index. It borrows both
/// texts.
size_t ng_key_list_put(ng_key_list *list, ng_map_key key);

/// Takes over the buffer's memory, and returns its text.
ng_text ng_key_list_own(ng_key_list *list, ng_buffer text);

/// As ng_key_list_put(), with a value that the list takes over.
size_t ng_key_list_put_owned(ng_key_list *list, const char *name, ng_buffer value);
