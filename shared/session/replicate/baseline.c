#include "shared/session/replicate/baseline.h"

/// About a millisecond's work.
#define SLICE 10000

ng_baseline *ng_baseline_share(ng_baseline **newest, const ng_world *world, uint64_t log_end)
{
    const ng_baseline *old = *newest;
    if (old == NULL || (old->is_whole && log_end - old->log_start > old->bytes.count / 8)) {
        *newest = ng_alloc(1, sizeof(**newest));
        (*newest)->unwritten = world->props.count;
    }
    (*newest)->users++;
    return *newest;
}

void ng_baseline_release(ng_baseline **newest, ng_baseline *baseline)
{
    if (baseline == NULL || --baseline->users > 0)
        return;
    if (*newest == baseline)
        *newest = NULL;
    ng_free(baseline->bytes.items);
    ng_free(baseline);
}

void ng_baseline_follow(ng_baseline *baseline, const ng_step_result *result)
{
    if (baseline == NULL || baseline->is_whole)
        return;
    NG_EACH (const ng_change, change, result->changes)
        if (!ng_prop_equal(&change->before, &change->after))
            ng_describe_props((ng_props){&change->after, 1, &result->world->blobs}, ng_event_append,
                              &baseline->bytes);
}

void ng_baseline_advance(ng_baseline *baseline, const ng_world *world, uint64_t log_end)
{
    if (baseline == NULL || baseline->is_whole)
        return;
    // From the back, since a deletion moves the last prop forwards: so none is missed, though one may come
    // twice.
    const size_t end = baseline->unwritten < world->props.count ? baseline->unwritten : world->props.count;
    baseline->unwritten = end > SLICE ? end - SLICE : 0;
    ng_world_describe_props(world, baseline->unwritten, end, ng_event_append, &baseline->bytes);
    if (baseline->unwritten > 0)
        return;
    ng_world_describe_players(world, ng_event_append, &baseline->bytes);
    baseline->is_whole = true;
    baseline->log_start = log_end;
}
