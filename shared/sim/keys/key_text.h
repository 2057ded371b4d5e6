// What text a map can hold in a key, and its encoding. Players type UTF-8; keys are in the map's encoding.
#pragma once

#include "shared/sim/world/entities.h"

/// In bytes. The compilers and engines of all these games read a value into 1,024.
#define NG_LONGEST_KEY_AND_VALUE 1023
#define NG_LONGEST_KEY_NAME 63

/// A refusal with its detail. All zero is none.
typedef struct ng_key_refusal {
    ng_refusal reason;
    uint32_t detail;
} ng_key_refusal;

/// Why the typed key cannot be written to the map, if it cannot. It may have no value. Blanks round its name
/// do not count.
ng_key_refusal ng_key_text_check(const ng_key_index *map, ng_map_key typed);

/// Appends UTF-8 in the map's encoding. If that lacks one of its characters, it appends the UTF-8 itself.
void ng_key_text_encode(const ng_key_index *map, ng_text text, ng_buffer *out);

/// Appends a map's text as UTF-8. What is not that already is taken for Latin-1.
void ng_key_text_decode(ng_text text, ng_buffer *out);

/// A value as the games read flags: a whole number, or else none.
uint32_t ng_key_text_flags(ng_text value);

bool ng_is_utf_8(ng_text text);
