// A prop's data beyond its fixed fields: immutable bytes, named by their hash, and shared by all who have the
// same. A blob is a list of parts in the order of their names. Only the prop's kind knows what a part means.
//
// World files and recordings store the bytes and the ids. Each part is its name's length (1 byte), its
// value's length (2 bytes, the low one first), the name and the value.
#pragma once

#include "shared/base/table.h"
#include "shared/base/text.h"

// In bytes.
#define NG_LARGEST_BLOB 16384
#define NG_LONGEST_PART_NAME 255

/// 0 names the empty blob. Aligned as 32 bits are, so that a prop has no padding.
typedef uint64_t ng_blob_id __attribute__((aligned(4)));

/// Borrowed. All zero is the empty blob. A patch has the same form, but a part of it may have no value, which
/// removes that part.
typedef struct ng_blob {
    const uint8_t *bytes;
    size_t size;
} ng_blob;

/// Names and values are any bytes, and a name is never empty. `value.start` is NULL where there is no value.
typedef struct ng_blob_part {
    ng_text name, value;
} ng_blob_part;

static inline ng_blob ng_blob_of(const ng_bytes *bytes)
{
    return (ng_blob){bytes->items, bytes->count};
}

/// Whether the parts are whole, in order and within the limits. The calls below are safe on any bytes.
bool ng_blob_is_valid(ng_blob blob);
bool ng_patch_is_valid(ng_blob patch);

ng_blob_id ng_blob_hash(ng_blob blob);
bool ng_blob_equal(ng_blob a, ng_blob b);

/// An empty value is not the same as none.
bool ng_blob_values_equal(ng_text a, ng_text b);

/// Moves the first part of `*rest` into `*part`; false at the end.
bool ng_blob_next(ng_blob *rest, ng_blob_part *part);

/// The value of the part with exactly this name. Its `start` is NULL if there is none.
ng_text ng_blob_find(ng_blob blob, ng_text name);

/// The same, for names in rising order: it drops the parts before that name from `*rest`.
ng_text ng_blob_seek(ng_blob *rest, ng_text name);

/// The caller keeps the names in order. False, with nothing added, if no blob could hold the part.
bool ng_blob_append(ng_bytes *blob, ng_blob_part part);

/// These two replace what `*out` holds, and return that. The first gives the patch that turns one blob into
/// the other. What the second gives may be too large to be valid.
ng_blob ng_blob_diff(ng_blob from, ng_blob to, ng_bytes *out);
ng_blob ng_blob_patch(ng_blob blob, ng_blob patch, ng_bytes *out);

/// Copies of blobs, by id, each with a count of references. All zero is an empty table. One that is only
/// filled and then freed can ignore the counts.
typedef struct ng_blobs {
    const struct ng_blobs *outer; // where to look for a blob that is not here; may be NULL
    ng_table records;
    size_t size; // of the blobs that are here, in bytes
} ng_blobs;

/// Removes every blob. The table can be used again.
void ng_blobs_free(ng_blobs *blobs);

/// Empty for 0, for an unknown id and for NULL `blobs`. The bytes last until the blob is removed.
ng_blob ng_blobs_get(const ng_blobs *blobs, ng_blob_id id);

static inline bool ng_blobs_has(const ng_blobs *blobs, ng_blob_id id)
{
    return id == 0 || ng_blobs_get(blobs, id).size > 0;
}

/// Adds a reference to a copy of `blob`, and sets `*id`. False, with nothing changed, if the blob is invalid
/// or too large, or if another one has its hash, here or in an outer table.
bool ng_blobs_add(ng_blobs *blobs, ng_blob blob, ng_blob_id *id);

/// The same for the blob `*id` with a patch applied; or with one part set, or removed if it has no value.
/// The reference to the old blob is left alone.
bool ng_blobs_patch(ng_blobs *blobs, ng_blob_id *id, ng_blob patch);
bool ng_blobs_set(ng_blobs *blobs, ng_blob_id *id, ng_blob_part part);

/// The same for a blob of another table. False too if that lacks it.
bool ng_blobs_copy(ng_blobs *blobs, const ng_blobs *from, ng_blob_id id);
bool ng_blobs_can_copy(const ng_blobs *blobs, const ng_blobs *from, ng_blob_id id);

/// For 0, or a blob that is in this very table. A blob is removed with its last reference.
void ng_blobs_retain(ng_blobs *blobs, ng_blob_id id);
void ng_blobs_release(ng_blobs *blobs, ng_blob_id id);
