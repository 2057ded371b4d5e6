// How an entity's blob holds the keys that players have set or removed: one part for each.
//
// World files and recordings store these bytes. A part's name is the key's, in lower case. Its value is a
// byte of flags, the fields that those announce, and then the key's value in the map's encoding.
//
//   flag  field
//   1     none: the key is removed
//   2     the key's name as it was typed
//   4     the position (x y z) and the rotation (x y z w) at which it was set, 4 bytes each, low byte first
//   8     the batch of copies that the prop was in when it was set, 4 bytes
//   16    none: no player typed it, but it holds a name that was made up for that batch
#pragma once

#include "shared/codec/blob.h"
#include "shared/math/quant.h"
#include "shared/sim/world/map_keys.h"

/// Starts the name of each part that is an output, as it can that of no key.
#define NG_OUTPUT_PART_MARK '"'

typedef struct ng_key_part {
    ng_map_key key;
    bool has_pose; // only a key that follows the entity's moves needs one
    ng_pose pose;
    uint32_t batch;
    bool is_made_up;
} ng_key_part;

/// Moves the first key of `*rest` into `*part`, which borrows its text. False at the end, or at a part that
/// is neither a key nor an output.
bool ng_key_part_next(ng_blob *rest, ng_key_part *part);

/// False if the blob has no part for that key.
bool ng_key_part_find(ng_blob blob, ng_text name, ng_key_part *part);

/// Whether the part is a key, and can be written between a map's quotes.
bool ng_is_key_part(ng_blob_part coded);

/// The same, but it may be "classname", which for a point entity is its kind.
bool ng_is_key_or_class_part(ng_blob_part coded);

/// This allows more than a player may type, since a carry-over keeps values from the old map in parts.
bool ng_fits_between_quotes(ng_text text);

/// These three replace `*room` with the bytes of the changed blob, and return that. `blob` may be in `*room`.
/// They change nothing, and return `blob`, for what no part can hold.
ng_blob ng_key_parts_put(ng_blob blob, const ng_key_part *part, ng_bytes *room);
ng_blob ng_key_parts_remove(ng_blob blob, ng_text name, ng_bytes *room);
ng_blob ng_parts_apply(ng_blob blob, ng_blob_part part, ng_bytes *room);
