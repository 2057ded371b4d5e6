#include "client/view/declutter.h"

static int compare_labels(const void *first, const void *second)
{
    const ng_label *a = first;
    const ng_label *b = second;
    if (a->depth != b->depth)
        return a->depth < b->depth ? -1 : 1;
    return (a->player > b->player) - (a->player < b->player);
}

static bool overlaps_any(ng_rect rect, const ng_label *others, size_t count)
{
    for (size_t i = 0; i < count; i++)
        if (ng_rects_overlap(rect, others[i].rect))
            return true;
    return false;
}

void ng_declutter(ng_labels *labels)
{
    NG_SORT(*labels, compare_labels);
    size_t kept = 0;
    for (size_t i = 0; i < labels->count && kept < NG_MOST_LABELS; i++)
        if (!overlaps_any(labels->items[i].rect, labels->items, kept))
            labels->items[kept++] = labels->items[i];
    labels->count = kept;
}
