#include "shared/sim/edit/copy_batch.h"

#include "shared/base/table.h"
#include "shared/sim/world/prop.h"

/// 2^31 divided by the golden ratio, which spreads the players' numbers as far apart as they can be: the
/// first hundred have ten million serials each before they meet.
#define CREATOR_SPACING 1327217885U

typedef struct new_batch {
    uint32_t number, size;
} new_batch;

uint32_t ng_copy_batch_number(ng_id first)
{
    return (first.creator * CREATOR_SPACING + first.serial) & INT32_MAX;
}

uint32_t ng_copy_batch_rank(const ng_prop *copy)
{
    return (ng_copy_batch_number(copy->id) - copy->batch) & INT32_MAX;
}

static bool has_keys(const ng_prop *copy)
{
    return !ng_prop_is_brush(copy) && (copy->entity != 0 || copy->data != 0);
}

/// Whether two batches have the same entity, as when a linked pair is selected along with a copy of it.
static bool has_overlap(const ng_prop *copies, size_t count)
{
    ng_table batches = NG_TABLE_OF(uint32_t); // by entity
    bool overlaps = false;
    for (const ng_prop *copy = copies; copy < copies + count && !overlaps; copy++) {
        if (!has_keys(copy))
            continue;
        const uint32_t *known = ng_table_find(&batches, copy->entity);
        overlaps = known != NULL && *known != copy->batch;
        if (copy->entity != 0)
            *(uint32_t *)ng_table_put(&batches, copy->entity) = copy->batch;
    }
    ng_table_free(&batches);
    return overlaps;
}

void ng_copy_batch_assign(ng_prop *copies, size_t count)
{
    const bool stay_apart = has_overlap(copies, count);
    ng_table batches = NG_TABLE_OF(new_batch); // by the old one, or all under 0
    for (const ng_prop *copy = copies; copy < copies + count; copy++) {
        new_batch *batch = has_keys(copy) ? ng_table_put(&batches, stay_apart ? copy->batch : 0) : NULL;
        if (batch != NULL && batch->size++ == 0)
            batch->number = ng_copy_batch_number(copy->id);
    }
    for (ng_prop *copy = copies; copy < copies + count; copy++) {
        const new_batch *batch = ng_table_find(&batches, stay_apart ? copy->batch : 0);
        if (has_keys(copy) && batch->size > 1)
            copy->batch = batch->number;
    }
    ng_table_free(&batches);
}

void ng_copy_batch_start(ng_prop *props, size_t count)
{
    for (size_t i = 0; i < count; i++)
        props[i].batch = has_keys(&props[i]) ? ng_copy_batch_number(props[0].id) : 0;
}
