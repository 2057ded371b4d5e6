// Source's outputs: the lines of an entity's "connections" block, with what players have added, changed and
// removed. A line's name is the output's, and its value is the other fields, with commas or escapes between.
//
// An output's id is 0:N for the Nth line of the map's entity, and otherwise one of the player who added it.
// Each that is not as the map has it is a part of the entity's blob, which world files and recordings store.
// The part's name is NG_OUTPUT_PART_MARK and the id in 16 hexadecimal digits. Its value is the batch (4
// bytes, the low one first) and then, unless the output is removed, the line's name, a zero and the line's
// value.
#pragma once

#include "shared/sim/world/level.h"
#include "shared/sim/world/prop.h"

/// Lets fields hold commas. The branches of Source from before Left 4 Dead do not read it.
#define NG_OUTPUT_ESCAPE '\x1B'

typedef enum ng_output_field {
    NG_OUTPUT_NAME,   // such as "OnTrigger"
    NG_OUTPUT_TARGET, // a name, which may end in '*'; a class; or a word of the game's, such as "!activator"
    NG_OUTPUT_INPUT,
    NG_OUTPUT_PARAMETER,
    NG_OUTPUT_DELAY, // in seconds
    NG_OUTPUT_TIMES, // that it may fire; -1 is no limit
    NG_OUTPUT_FIELD_COUNT,
} ng_output_field;

/// As scenarios and reports call them.
extern const char *const ng_output_field_names[NG_OUTPUT_FIELD_COUNT];

typedef struct ng_output {
    ng_id id;
    ng_map_key line; // in the map's encoding; it has no value if the output is removed
    uint32_t batch;  // of copies, that the prop was in when a player set the target; or else 0
} ng_output;

typedef NG_ARRAY(ng_output) ng_output_list;

/// The outputs that an entity has now: the map's, and then the added ones. The caller frees `items`. The text
/// is borrowed from the level and the prop's data. The targets of a copy are not yet renamed as in an export.
ng_output_list ng_prop_outputs(const ng_level *level, const ng_blobs *blobs, const ng_prop *prop);

/// The same from the lines of the map's entity and the prop's data.
ng_output_list ng_outputs_of(ng_keys source, ng_blob data);

/// A part of the line's text, which is empty if the line lacks that field.
ng_text ng_output_get(ng_map_key line, ng_output_field field);

char ng_output_separator(ng_map_key line);

/// For a new output: that of the entity's first line, or else of the map's, or else a comma.
char ng_usual_output_separator(const ng_key_index *map, ng_keys source);

/// The line with these fields, and whatever follows its own. Its value is appended to `*value`, which must be
/// empty.
ng_map_key ng_output_with_fields(ng_map_key line, const ng_text fields[NG_OUTPUT_FIELD_COUNT], char separator,
                                 ng_buffer *value);

/// Whether players can give it outputs.
bool ng_prop_takes_outputs(const ng_level *level, const ng_prop *prop);

/// The line of `source` that has this id. NULL for an added output.
const ng_map_key *ng_output_source(ng_keys source, ng_id id);

/// NULL if none has that id.
const ng_output *ng_output_find(const ng_output_list *list, ng_id id);

/// Moves the first output of `*rest` into `*output`, past any keys. False at the end.
bool ng_output_part_next(ng_blob *rest, ng_output *output);

/// Whether the part is an output, and can be written between a map's quotes.
bool ng_is_output_part(ng_blob_part coded);

/// Replaces `*room` with the bytes of the changed blob, and returns that. `data` and the output's text may be
/// in `*room`. An output that is as `source` has it, and in no batch, gets no part.
ng_blob ng_output_put(ng_blob data, ng_keys source, const ng_output *output, ng_bytes *room);

/// The same, but it always gets one.
ng_blob ng_output_part_put(ng_blob data, const ng_output *output, ng_bytes *room);
