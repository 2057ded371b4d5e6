#include "shared/base/table.h"

#include "shared/base/hash.h"

#include <string.h>

void ng_table_free(ng_table *table)
{
    ng_free(table->records);
    ng_free(table->keys);
    ng_free(table->buckets);
    *table = (ng_table){.record_size = table->record_size};
}

void ng_table_clear(ng_table *table)
{
    if (table->count > 0)
        memset(table->buckets, 0, table->bucket_count * sizeof(*table->buckets));
    table->count = 0;
}

static size_t wrap(const ng_table *table, size_t bucket)
{
    return bucket & (table->bucket_count - 1);
}

static size_t home_bucket(const ng_table *table, uint64_t key)
{
    return wrap(table, (size_t)ng_hash(0, key));
}

/// The bucket that holds `key`, or the empty one where it would go.
static size_t probe(const ng_table *table, uint64_t key)
{
    size_t bucket = home_bucket(table, key);
    while (table->buckets[bucket] != 0 && table->keys[table->buckets[bucket] - 1] != key)
        bucket = wrap(table, bucket + 1);
    return bucket;
}

static void add_capacity(ng_table *table, size_t wanted)
{
    size_t key_capacity = 0;
    table->records = ng_grow(table->records, &table->capacity, wanted, table->record_size);
    table->keys = ng_grow(table->keys, &key_capacity, table->capacity, sizeof(*table->keys));
}

static void double_buckets(ng_table *table)
{
    ng_free(table->buckets);
    table->bucket_count = table->bucket_count > 0 ? 2 * table->bucket_count : 16;
    table->buckets = ng_alloc(table->bucket_count, sizeof(*table->buckets));
    for (size_t i = 0; i < table->count; i++)
        table->buckets[probe(table, table->keys[i])] = (uint32_t)i + 1;
}

void ng_table_reserve(ng_table *table, size_t count)
{
    if (count > table->capacity)
        add_capacity(table, count);
    while (table->bucket_count < 2 * count)
        double_buckets(table);
}

void *ng_table_find(const ng_table *table, uint64_t key)
{
    const uint32_t entry = table->count > 0 ? table->buckets[probe(table, key)] : 0;
    return entry != 0 ? ng_table_at(table, entry - 1) : NULL;
}

void *ng_table_put(ng_table *table, uint64_t key)
{
    void *record = ng_table_find(table, key);
    if (record != NULL)
        return record;
    if (table->count == table->capacity)
        add_capacity(table, table->count + 1);
    if (2 * table->count == table->bucket_count)
        double_buckets(table);
    const size_t index = table->count++;
    table->buckets[probe(table, key)] = (uint32_t)index + 1;
    table->keys[index] = key;
    return memset(ng_table_at(table, index), 0, table->record_size);
}

/// Shifts later entries back into the gap, so that no probe stops short of its key.
static void empty_bucket(ng_table *table, size_t gap)
{
    for (size_t next = wrap(table, gap + 1); table->buckets[next] != 0; next = wrap(table, next + 1)) {
        const size_t home = home_bucket(table, table->keys[table->buckets[next] - 1]);
        if (wrap(table, next - home) >= wrap(table, next - gap)) {
            table->buckets[gap] = table->buckets[next];
            gap = next;
        }
    }
    table->buckets[gap] = 0;
}

void ng_table_remove(ng_table *table, uint64_t key)
{
    if (ng_table_find(table, key) == NULL)
        return;
    const size_t bucket = probe(table, key);
    const size_t index = table->buckets[bucket] - 1;
    const size_t last = --table->count;
    empty_bucket(table, bucket);
    if (index == last)
        return;
    table->buckets[probe(table, table->keys[last])] = (uint32_t)index + 1;
    table->keys[index] = table->keys[last];
    memcpy(ng_table_at(table, index), ng_table_at(table, last), table->record_size);
}
