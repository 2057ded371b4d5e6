#include "shared/sim/place/prop_index.h"

#include "shared/sim/events/selection.h"

static int compare_numbers(double a, double b)
{
    return (a > b) - (a < b);
}

/// After the top it goes by place, which keeps neighbours and copies together.
static int compare_entries(const void *a, const void *b)
{
    const ng_indexed_prop *first = a;
    const ng_indexed_prop *second = b;
    int order = compare_numbers(second->bounds.high.z, first->bounds.high.z);
    for (int i = 0; i < 3 && order == 0; i++)
        order = compare_numbers(first->bounds.low.axis[i], second->bounds.low.axis[i]);
    return order != 0 ? order : ng_id_compare(first->prop, second->prop);
}

static void build_unions(ng_prop_index *index)
{
    for (index->width = 1; index->width < index->entries.count;)
        index->width *= 2;
    index->unions = ng_alloc(2 * index->width, sizeof(ng_bounds));
    for (size_t i = 0; i < index->width; i++)
        index->unions[index->width + i] =
            i < index->entries.count ? index->entries.items[i].bounds : ng_bounds_empty();
    for (size_t i = index->width - 1; i > 0; i--)
        index->unions[i] = ng_bounds_union(index->unions[2 * i], index->unions[2 * i + 1]);
}

void ng_prop_index_build(ng_prop_index *index)
{
    NG_SORT(index->entries, compare_entries);
    build_unions(index);
}

void ng_prop_index_free(ng_prop_index *index)
{
    ng_free(index->entries.items);
    ng_free(index->unions);
}

size_t ng_prop_index_next(const ng_prop_index *index, size_t from, ng_bounds bounds)
{
    if (from >= index->entries.count)
        return index->entries.count;
    for (size_t node = from == 0 ? 1 : index->width + from;;) {
        if (ng_bounds_meet(index->unions[node], bounds)) {
            if (node >= index->width)
                return node - index->width;
            node *= 2;
            continue;
        }
        for (node++; node % 2 == 0;) // up to the largest subtree that starts where this one ends
            node /= 2;
        if (node == 1)
            return index->entries.count;
    }
}

size_t ng_prop_index_first_below(const ng_prop_index *index, double height)
{
    size_t first = 0;
    for (size_t end = index->entries.count; first < end;) {
        const size_t middle = (first + end) / 2;
        if (index->entries.items[middle].bounds.high.z > height)
            first = middle + 1;
        else
            end = middle;
    }
    return first;
}

typedef struct index_query {
    const ng_world *world;
    const ng_prop_index *regions;
    ng_kind_filter *is_wanted;
    const ng_prop *skipped;
    size_t skipped_count;
    ng_prop_index found;
} index_query;

static bool meets_a_region(void *context, ng_bounds bounds)
{
    const ng_prop_index *regions = ((const index_query *)context)->regions;
    return ng_prop_index_next(regions, 0, bounds) < regions->entries.count;
}

static void add_if_wanted(void *context, uint64_t key)
{
    index_query *g = context;
    const ng_prop *prop = ng_world_prop(g->world, ng_id_from_key(key));
    if (!g->is_wanted(ng_prop_kind(g->world->level, prop)) ||
        bsearch(prop, g->skipped, g->skipped_count, sizeof(ng_prop), ng_id_compare) != NULL)
        return;
    // The tree's boxes are a little larger, by an amount that must not show in the result.
    const ng_bounds bounds = ng_prop_extent(g->world->level, &g->world->blobs, prop);
    if (meets_a_region(g, bounds))
        NG_PUSH(g->found.entries, (ng_indexed_prop){prop, bounds});
}

static bool is_exact_copy(const ng_prop *a, const ng_prop *b)
{
    return a->kind == b->kind && a->travel == b->travel && ng_pose_equal(a->pose, b->pose);
}

ng_prop_index ng_world_index_props(const ng_world *world, const ng_prop_index *regions,
                                   ng_kind_filter *is_wanted, const ng_prop *skipped, size_t skipped_count)
{
    index_query g = {world, regions, is_wanted, skipped, .skipped_count = skipped_count};
    ng_tree_search(&world->prop_tree, meets_a_region, add_if_wanted, &g);
    NG_SORT(g.found.entries, compare_entries);
    ng_indexed_prop *entries = g.found.entries.items;
    size_t kept = 0;
    for (size_t i = 0; i < g.found.entries.count; i++)
        if (kept == 0 || !is_exact_copy(entries[kept - 1].prop, entries[i].prop))
            entries[kept++] = entries[i];
    g.found.entries.count = kept;
    build_unions(&g.found);
    return g.found;
}
