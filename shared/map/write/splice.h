// Changes to a text that leave every other byte of it as it is.
#pragma once

#include "shared/map/parse/mapfile.h"
#include "shared/map/parse/numbers.h"
#include "shared/map/write/key_edits.h"
#include "shared/sim/keys/key_list.h"
#include "shared/sim/keys/outputs.h"

typedef struct ng_splice {
    ng_text old; // a part of the text, which may be empty
    ng_buffer new;
    size_t order; // of those at one place
} ng_splice;

typedef NG_ARRAY(ng_splice) ng_splices;

/// Returns what goes in its place, for the caller to write before adding another.
ng_buffer *ng_splices_add(ng_splices *splices, ng_text old);

/// The same for whole lines that are to come before `token`, which is not the first of the text.
ng_buffer *ng_splices_add_lines(ng_splices *splices, const char *token, const char *line_end);

/// What a reader gets from the number once it is written.
double ng_rounded_to_decimals(double number, int decimals);

/// Replaces one of `old`, if it differs by as much as `decimals` can show. Returns what it then reads as.
double ng_splices_set_number(ng_splices *splices, const ng_numbers *old, size_t index, double number,
                             int decimals);

/// Replaces the values of keys that the entity has, and adds the others after its last.
void ng_splices_edit_keys(ng_splices *splices, const ng_map *map, const ng_map_entity *entity,
                          const ng_key_edits *edits, const char *line_end);

/// Changes, removes and adds lines until the entity has the keys of `list`, which was made from its own.
void ng_splices_match_keys(ng_splices *splices, const ng_map *map, const ng_map_entity *entity,
                           const ng_key_list *list, const char *line_end);

/// The same for its outputs. Call it second, so that a new block comes after the new keys.
void ng_splices_match_outputs(ng_splices *splices, const ng_map *map, const ng_map_entity *entity,
                              const ng_output_list *outputs, const char *line_end);

/// Takes the key out, with its line if it has that to itself. Keys may still be added after it.
void ng_splices_remove_key(ng_splices *splices, const ng_map_entity *entity, const ng_map_key *key);

/// Takes `part` out of `text`, with its lines if it has them to itself.
void ng_splices_remove(ng_splices *splices, ng_text text, ng_text part);

/// Appends `text` with the splices, which must not overlap, and frees them.
void ng_splices_apply(ng_splices *splices, ng_text text, ng_buffer *out);
void ng_splices_free(ng_splices *splices);
