// The keys of a map's entities, as its text has them.
#pragma once

#include "shared/base/buffer.h"
#include "shared/base/game.h"

/// A range of an array.
typedef struct ng_span {
    uint32_t first, count;
} ng_span;

/// `value.start` is NULL for a key that has been removed.
typedef struct ng_map_key {
    ng_text name, value;
} ng_map_key;

typedef NG_ARRAY(ng_map_key) ng_map_key_array;

/// One entity's keys. Borrowed.
typedef struct ng_keys {
    const ng_map_key *items;
    size_t count;
} ng_keys;

/// The keys of every entity of a level. Their text is in the level's source or carried entities, or in
/// `decoded`.
typedef struct ng_key_index {
    ng_game game;
    bool is_latin_1; // the file is not valid UTF-8, so each byte is taken for a character
    ng_map_key_array keys;
    NG_ARRAY(ng_span) entities; // the map's, and then the carried entities
    size_t map_entity_count;
    ng_buffer decoded;              // a UTF-16 source, as UTF-8
    ng_map_key_array outputs;       // the lines of a VMF's "connections" blocks...
    NG_ARRAY(ng_span) output_spans; // ...and which are each entity's
} ng_key_index;

/// `entity` counts from 1, as a prop's does. There are no keys for a number that no entity has.
ng_keys ng_key_index_get(const ng_key_index *index, uint32_t entity);
ng_keys ng_key_index_outputs(const ng_key_index *index, uint32_t entity);
void ng_key_index_free(ng_key_index *index);

/// NULL if there is no such key. Letter case is ignored, and where a key repeats, the last one counts.
const ng_map_key *ng_keys_find(ng_keys keys, ng_text name);

/// Trimmed; empty if there is no such key.
ng_text ng_keys_value(ng_keys keys, const char *name);

/// False, with `numbers` unchanged, unless the value is just `count` of them, which is at most 16.
bool ng_keys_numbers(ng_keys keys, const char *name, double *numbers, size_t count);

/// Ignores the case of ASCII letters.
bool ng_is_same_key_name(ng_text a, ng_text b);

/// Compares the bytes. A removed key's value equals only another such.
bool ng_is_same_key_value(ng_text a, ng_text b);
