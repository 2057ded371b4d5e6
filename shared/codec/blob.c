#include "shared/codec/blob.h"

#include "shared/base/hash.h"

#include <assert.h>
#include <string.h>

#define PART_HEAD 3      // bytes
#define NO_VALUE 0xFFFFU // in place of a value's length

typedef struct record {
    uint8_t *bytes;
    uint32_t size, references;
} record;

static int compare_names(ng_text a, ng_text b)
{
    const size_t common = a.length < b.length ? a.length : b.length;
    const int order = common > 0 ? memcmp(a.start, b.start, common) : 0;
    return order != 0 ? order : (a.length > b.length) - (a.length < b.length);
}

bool ng_blob_values_equal(ng_text a, ng_text b)
{
    return a.start == NULL || b.start == NULL ? a.start == b.start : compare_names(a, b) == 0;
}

bool ng_blob_equal(ng_blob a, ng_blob b)
{
    return a.size == b.size && (a.size == 0 || a.bytes == b.bytes || memcmp(a.bytes, b.bytes, a.size) == 0);
}

bool ng_blob_next(ng_blob *rest, ng_blob_part *part)
{
    if (rest->size < PART_HEAD)
        return false;
    const size_t name_length = rest->bytes[0];
    const size_t stored_length = rest->bytes[1] | (size_t)rest->bytes[2] << 8;
    const size_t value_length = stored_length != NO_VALUE ? stored_length : 0;
    const size_t size = PART_HEAD + name_length + value_length;
    if (name_length == 0 || size > rest->size)
        return false;
    const char *name = (const char *)rest->bytes + PART_HEAD;
    *part = (ng_blob_part){{name, name_length},
                           {stored_length != NO_VALUE ? name + name_length : NULL, value_length}};
    *rest = (ng_blob){rest->bytes + size, rest->size - size};
    return true;
}

static bool fits_a_blob(ng_blob_part part)
{
    return part.name.length > 0 && part.name.length <= NG_LONGEST_PART_NAME &&
           part.value.length <= NG_LARGEST_BLOB - PART_HEAD - part.name.length;
}

static bool has_sorted_parts(ng_blob rest, bool needs_values)
{
    ng_text last = {0};
    for (ng_blob_part part; ng_blob_next(&rest, &part); last = part.name)
        if (!fits_a_blob(part) || compare_names(last, part.name) >= 0 ||
            (needs_values && part.value.start == NULL))
            return false;
    return rest.size == 0;
}

bool ng_blob_is_valid(ng_blob blob)
{
    return blob.size <= NG_LARGEST_BLOB && has_sorted_parts(blob, true);
}

bool ng_patch_is_valid(ng_blob patch)
{
    return patch.size <= (size_t)2 * NG_LARGEST_BLOB && has_sorted_parts(patch, false);
}

ng_blob_id ng_blob_hash(ng_blob blob)
{
    const uint64_t hash = ng_hash_bytes(0, blob.bytes, blob.size);
    return blob.size == 0 ? 0 : hash + (hash == 0);
}

ng_text ng_blob_seek(ng_blob *rest, ng_text name)
{
    ng_blob after = *rest;
    for (ng_blob_part part; ng_blob_next(&after, &part); *rest = after) {
        const int order = compare_names(part.name, name);
        if (order >= 0)
            return order == 0 ? part.value : (ng_text){0};
    }
    return (ng_text){0};
}

ng_text ng_blob_find(ng_blob blob, ng_text name)
{
    return ng_blob_seek(&blob, name);
}

bool ng_blob_append(ng_bytes *blob, ng_blob_part part)
{
    if (!fits_a_blob(part))
        return false;
    const size_t length = part.value.start != NULL ? part.value.length : NO_VALUE;
    const uint8_t head[PART_HEAD] = {(uint8_t)part.name.length, (uint8_t)length, (uint8_t)(length >> 8)};
    ng_bytes_append(blob, head, sizeof(head));
    ng_bytes_append(blob, part.name.start, part.name.length);
    ng_bytes_append(blob, part.value.start, part.value.start != NULL ? part.value.length : 0);
    return true;
}

/// Takes the lowest name that is left in either list. A list that lacks it gives a part with no name.
static bool next_of_both(ng_blob lists[2], ng_blob_part parts[2])
{
    ng_blob rests[2] = {lists[0], lists[1]};
    parts[0] = parts[1] = (ng_blob_part){0};
    const bool has[2] = {ng_blob_next(&rests[0], &parts[0]), ng_blob_next(&rests[1], &parts[1])};
    const int order = has[0] && has[1] ? compare_names(parts[0].name, parts[1].name) : has[1] - has[0];
    for (int i = 0; i < 2; i++) {
        if (has[i] && (i == 0 ? order <= 0 : order >= 0))
            lists[i] = rests[i];
        else
            parts[i] = (ng_blob_part){0};
    }
    return has[0] || has[1];
}

ng_blob ng_blob_diff(ng_blob from, ng_blob to, ng_bytes *out)
{
    out->count = 0;
    ng_blob lists[2] = {from, to};
    for (ng_blob_part parts[2]; next_of_both(lists, parts);)
        if (!ng_blob_values_equal(parts[0].value, parts[1].value))
            ng_blob_append(out, parts[1].name.length > 0 ? parts[1] : (ng_blob_part){.name = parts[0].name});
    return ng_blob_of(out);
}

ng_blob ng_blob_patch(ng_blob blob, ng_blob patch, ng_bytes *out)
{
    out->count = 0;
    ng_blob lists[2] = {blob, patch};
    for (ng_blob_part parts[2]; next_of_both(lists, parts);) {
        const ng_blob_part kept = parts[parts[1].name.length > 0];
        if (kept.value.start != NULL)
            ng_blob_append(out, kept);
    }
    return ng_blob_of(out);
}

void ng_blobs_free(ng_blobs *blobs)
{
    for (size_t i = 0; i < blobs->records.count; i++)
        ng_free(((record *)ng_table_at(&blobs->records, i))->bytes);
    ng_table_free(&blobs->records);
    blobs->size = 0;
}

ng_blob ng_blobs_get(const ng_blobs *blobs, ng_blob_id id)
{
    for (; blobs != NULL && id != 0; blobs = blobs->outer) {
        const record *found = ng_table_find(&blobs->records, id);
        if (found != NULL)
            return (ng_blob){found->bytes, found->size};
    }
    return (ng_blob){0};
}

bool ng_blobs_can_copy(const ng_blobs *blobs, const ng_blobs *from, ng_blob_id id)
{
    const ng_blob blob = ng_blobs_get(from, id);
    const ng_blob known = ng_blobs_get(blobs, id);
    return id == 0 || (blob.size > 0 && (known.size == 0 || ng_blob_equal(known, blob)));
}

static void insert(ng_blobs *blobs, ng_blob blob, ng_blob_id id)
{
    if (id == 0)
        return;
    blobs->records.record_size = sizeof(record);
    record *kept = ng_table_put(&blobs->records, id);
    if (kept->references++ > 0)
        return;
    kept->bytes = memcpy(ng_alloc(blob.size, 1), blob.bytes, blob.size);
    kept->size = (uint32_t)blob.size;
    blobs->size += blob.size;
}

bool ng_blobs_add(ng_blobs *blobs, ng_blob blob, ng_blob_id *id)
{
    if (!ng_blob_is_valid(blob))
        return false;
    const ng_blob_id hash = ng_blob_hash(blob);
    const ng_blob known = ng_blobs_get(blobs, hash);
    if (known.size > 0 && !ng_blob_equal(known, blob))
        return false;
    insert(blobs, blob, hash);
    *id = hash;
    return true;
}

bool ng_blobs_patch(ng_blobs *blobs, ng_blob_id *id, ng_blob patch)
{
    ng_bytes patched = {0};
    const bool is_added = ng_blobs_has(blobs, *id) && ng_patch_is_valid(patch) &&
                          ng_blobs_add(blobs, ng_blob_patch(ng_blobs_get(blobs, *id), patch, &patched), id);
    ng_free(patched.items);
    return is_added;
}

bool ng_blobs_set(ng_blobs *blobs, ng_blob_id *id, ng_blob_part part)
{
    ng_bytes patch = {0};
    const bool is_added = ng_blob_append(&patch, part) && ng_blobs_patch(blobs, id, ng_blob_of(&patch));
    ng_free(patch.items);
    return is_added;
}

bool ng_blobs_copy(ng_blobs *blobs, const ng_blobs *from, ng_blob_id id)
{
    if (!ng_blobs_can_copy(blobs, from, id))
        return false;
    insert(blobs, ng_blobs_get(from, id), id);
    return true;
}

void ng_blobs_retain(ng_blobs *blobs, ng_blob_id id)
{
    if (id == 0)
        return;
    record *kept = ng_table_find(&blobs->records, id);
    assert(kept != NULL);
    kept->references++;
}

void ng_blobs_release(ng_blobs *blobs, ng_blob_id id)
{
    if (id == 0)
        return;
    record *kept = ng_table_find(&blobs->records, id);
    assert(kept != NULL);
    if (--kept->references > 0)
        return;
    blobs->size -= kept->size;
    ng_free(kept->bytes);
    ng_table_remove(&blobs->records, id);
}
