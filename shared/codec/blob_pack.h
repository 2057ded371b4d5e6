// Blobs packed for a reader who has some already, as events and recordings carry them. Each is a patch on one
// that the reader has, and a patch that repeats is written once. The reader works out the ids by hashing.
// docs/protocol.md has the format.
#pragma once

#include "shared/codec/blob.h"
#include "shared/codec/stream.h"

/// Enough for an undo step of the largest edit.
#define NG_MOST_PACKED_BLOBS (3 * (size_t)4096)

/// Borrowed. All zero is empty.
typedef struct ng_pack {
    const uint8_t *bytes;
    size_t size;
} ng_pack;

/// All zero is a new one.
typedef struct ng_packer {
    ng_bytes bytes, patch;
    ng_table known;   // ids that the reader has, or will have by then
    ng_table offsets; // of the patches in `bytes`, by their hashes
    size_t read_size; // of the blobs that it has packed, unpatched
} ng_packer;

void ng_packer_free(ng_packer *packer);

static inline ng_pack ng_packer_result(const ng_packer *packer)
{
    return (ng_pack){packer->bytes.items, packer->bytes.count};
}

/// Notes that the reader has this blob, so that it is not packed.
void ng_packer_assume(ng_packer *packer, ng_blob_id id);

/// Packs the blob `id` of `blobs`, unless the reader has it. The reader must have `base`, which may be 0. It
/// is used if `blobs` has it too, and the patch is the shorter.
void ng_packer_add(ng_packer *packer, const ng_blobs *blobs, ng_blob_id id, ng_blob_id base);

/// Adds the packed blobs to `blobs`, in which their bases are found. False if the pack is malformed or has
/// too many, a base is missing, or ng_blobs_add() refuses one.
bool ng_unpack(ng_pack pack, ng_blobs *blobs);

/// Its size and its bytes. A reader is left pointing into the stream's data.
void ng_stream_pack(ng_stream *s, ng_pack *pack);
