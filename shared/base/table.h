// Records of one size, stored densely and found by a 64-bit key.
#pragma once

#include "shared/base/memory.h"

/// Start with NG_TABLE_OF(type). Adding or removing a record moves others, so a pointer into the
/// table lasts only until then, and no result may depend on the records' order.
typedef struct ng_table {
    size_t record_size;
    size_t count, capacity;
    uint8_t *records;
    uint64_t *keys;
    uint32_t *buckets;   // a record's index plus one, or 0
    size_t bucket_count; // a power of two, and at least twice `count`
} ng_table;

#define NG_TABLE_OF(type) ((ng_table){.record_size = sizeof(type)})

void ng_table_free(ng_table *table);
void ng_table_clear(ng_table *table);
void ng_table_reserve(ng_table *table, size_t count);

/// NULL if there is no such record.
void *ng_table_find(const ng_table *table, uint64_t key);

/// The record with this key; a zeroed new one if there was none.
void *ng_table_put(ng_table *table, uint64_t key);

/// Moves the last record into the gap, so a loop that removes should run backwards.
void ng_table_remove(ng_table *table, uint64_t key);

static inline void *ng_table_at(const ng_table *table, size_t index)
{
    return table->records + index * table->record_size;
}
