#include "shared/codec/blob_pack.h"

#define LONGEST_PACK_HEAD 32 // bytes

typedef struct entry {
    uint64_t base;
    uint32_t size;
    uint32_t offset; // in the pack, of a patch that is repeated; 0 if its bytes follow
    const uint8_t *patch;
} entry;

static void stream_entry(ng_stream *s, entry *e)
{
    if (ng_stream_flag(s, e->base != 0))
        ng_stream_wide(s, &e->base);
    ng_stream_count(s, &e->size);
    ng_stream_count(s, &e->offset);
    const uint8_t *none = (const uint8_t *)"";
    ng_stream_bytes(s, e->offset == 0 ? &e->patch : &none, e->offset == 0 ? e->size : 0);
}

void ng_packer_free(ng_packer *packer)
{
    ng_free(packer->bytes.items);
    ng_free(packer->patch.items);
    ng_table_free(&packer->known);
    ng_table_free(&packer->offsets);
}

void ng_packer_assume(ng_packer *packer, ng_blob_id id)
{
    packer->known.record_size = sizeof(bool);
    if (id != 0)
        ng_table_put(&packer->known, id);
}

static void write_patch(ng_packer *packer, ng_blob_id base, ng_blob patch)
{
    ng_bytes *bytes = &packer->bytes;
    packer->offsets.record_size = sizeof(uint32_t);
    uint32_t *offset = ng_table_put(&packer->offsets, ng_blob_hash(patch));
    const bool repeats = *offset != 0 && patch.size <= bytes->count - *offset &&
                         ng_blob_equal(patch, (ng_blob){bytes->items + *offset, patch.size});
    NG_RESERVE(*bytes, bytes->count + LONGEST_PACK_HEAD + patch.size);
    ng_stream s = ng_stream_writer(bytes->items + bytes->count, LONGEST_PACK_HEAD + patch.size);
    stream_entry(&s, &(entry){base, (uint32_t)patch.size, repeats ? *offset : 0, patch.bytes});
    bytes->count += ng_stream_size(&s);
    if (!repeats)
        *offset = (uint32_t)(bytes->count - patch.size);
}

void ng_packer_add(ng_packer *packer, const ng_blobs *blobs, ng_blob_id id, ng_blob_id base)
{
    if (id == 0 || id == base || ng_table_find(&packer->known, id) != NULL)
        return;
    ng_packer_assume(packer, id);
    const ng_blob whole = ng_blobs_get(blobs, id);
    const ng_blob patch = ng_blob_diff(ng_blobs_get(blobs, base), whole, &packer->patch);
    packer->read_size += whole.size;
    if (patch.size < whole.size)
        write_patch(packer, base, patch);
    else
        write_patch(packer, 0, whole);
}

bool ng_unpack(ng_pack pack, ng_blobs *blobs)
{
    ng_stream s = ng_stream_reader(pack.bytes, pack.size);
    for (size_t count = 1; !s.failed && s.position < s.length; count++) {
        entry e = {0};
        stream_entry(&s, &e);
        if (!ng_stream_require(&s, count <= NG_MOST_PACKED_BLOBS &&
                                       (uint64_t)e.offset + e.size <= ng_stream_size(&s)))
            break;
        ng_blob_id id = e.base;
        const ng_blob patch = {e.offset != 0 ? pack.bytes + e.offset : e.patch, e.size};
        ng_stream_require(&s, ng_blobs_patch(blobs, &id, patch));
    }
    return !s.failed;
}

void ng_stream_pack(ng_stream *s, ng_pack *pack)
{
    uint32_t size = (uint32_t)pack->size;
    ng_stream_count(s, &size);
    if (size > 0)
        ng_stream_bytes(s, &pack->bytes, size);
    pack->size = s->failed ? 0 : size;
}
