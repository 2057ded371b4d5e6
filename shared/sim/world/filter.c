#include "shared/sim/world/filter.h"

#include "shared/sim/world/world_brushes.h"

ng_filter *ng_filter_create(void)
{
    ng_filter *filter = ng_alloc(1, sizeof(*filter));
    filter->flags = NG_TABLE_OF(uint32_t);
    return filter;
}

void ng_filter_destroy(ng_filter *filter)
{
    ng_table_free(&filter->flags);
    ng_free(filter->masks.items);
    ng_free(filter);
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

static void mask_unseen(ng_filter *filter, const ng_world *world)
{
    const size_t count = world->level->map_solids.count + 1;
    bool *masks = NG_RESERVE(filter->masks, count);
    if (world->is_masked != NULL)
        memcpy(masks, world->is_masked, count * sizeof(bool));
    else
        memset(masks, 0, count * sizeof(bool));
    ng_id_array unseen = {0};
    for (size_t i = 0; i < filter->flags.count; i++) {
        if ((*(const uint32_t *)ng_table_at(&filter->flags, i) & NG_UNSEEN) == 0)
            continue;
        NG_PUSH(unseen, ng_id_from_key(filter->flags.keys[i]));
        ng_world_members(world, ng_id_from_key(filter->flags.keys[i]), &unseen);
    }
    NG_EACH (const ng_id, id, unseen)
        if (id->creator == NG_BRUSH_CREATOR && id->serial < count)
            masks[id->serial] = true;
    ng_free(unseen.items);
    filter->filtered.is_masked = masks;
}

const ng_world *ng_filter_apply(ng_filter *filter, const ng_world *world)
{
    if (!ng_filter_is_active(filter) && filter->picker.pick == NULL)
        return world;
    filter->filtered = *world;
    filter->filtered.filter = filter;
    if (filter->flags.count > 0)
        mask_unseen(filter, world);
    return &filter->filtered;
}
