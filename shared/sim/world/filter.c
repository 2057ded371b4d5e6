#include "shared/sim/world/filter.h"

ng_filter *ng_filter_create(void)
{
    ng_filter *filter = ng_alloc(1, sizeof(*filter));
    filter->flags = NG_TABLE_OF(uint32_t);
    return filter;
}

void ng_filter_destroy(ng_filter *filter)
{
    ng_table_free(&filter->flags);
    free(filter->masks.items);
    free(filter);
}

void ng_filter_put(ng_filter *filter, ng_ids ids, uint32_t flags, bool is_on)
{
    for (size_t i = 0; i < ids.count; i++) {
        const uint64_t key = ng_id_key(ids.items[i]);
        uint32_t *own = ng_table_put(&filter->flags, key);
        *own = is_on ? *own | flags : *own & ~flags;
        if (*own == 0)
            ng_table_remove(&filter->flags, key);
    }
    filter->version++;
}

void ng_filter_clear(ng_filter *filter, uint32_t flags)
{
    for (size_t i = filter->flags.count; i-- > 0;) {
        const ng_id id = ng_id_from_key(filter->flags.keys[i]);
        ng_filter_put(filter, (ng_ids){&id, 1}, flags, false);
    }
    filter->is_isolating = filter->is_isolating && (flags & NG_LEFT_OUT) == 0;
}

const ng_world *ng_filter_apply(ng_filter *filter, const ng_world *world)
{
    if (!ng_filter_is_active(filter) && filter->picker.pick == NULL)
        return world;
    const size_t count = world->level->shapes.count + 1;
    NG_RESERVE(filter->masks, count);
    filter->filtered = *world;
    filter->filtered.filter = filter;
    filter->filtered.is_masked = filter->masks.items;
    for (uint32_t serial = 0; serial < count; serial++)
        filter->masks.items[serial] = ng_world_masks(world, serial) ||
                                      ng_world_hides(&filter->filtered, (ng_id){NG_MAP_CREATOR, serial});
    return &filter->filtered;
}
