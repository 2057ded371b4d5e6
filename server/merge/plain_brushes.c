// Several props may have stood where the brushes are: a copy starts in its original's place. The likeliest
// gets them, and the others stay props.
#include "server/merge/plain_brushes.h"

#include "server/merge/walls.h"

/// The likeliest come first.
typedef enum match_round {
    AT_EXPORT,
    STILL_THERE,
    DELETED_SINCE,
    MOVED_SINCE,
    ROUND_COUNT,
} match_round;

static ng_props states_in_round(const ng_timeline *timeline, const ng_tracked_prop *tracked,
                                match_round round)
{
    const bool is_live = tracked->now.kind != NG_NO_KIND;
    if (round == AT_EXPORT)
        return (ng_props){&tracked->base, .count = timeline->is_export && tracked->base.kind != NG_NO_KIND};
    if (round == STILL_THERE)
        return (ng_props){&tracked->now, .count = is_live};
    return is_live == (round == MOVED_SINCE) ? ng_tracked_states(timeline, tracked) : (ng_props){0};
}

static bool match_brushes(const ng_merge_maps *maps, ng_props states, bool may_share, ng_table *matched)
{
    for (size_t i = 0; i < states.count; i++) {
        const ng_prop *state = &states.items[i];
        const uint64_t place = ng_hash_point((uint64_t)state->kind, state->pose.position);
        if ((may_share || ng_table_find(matched, place) == NULL) && ng_prop_became_brushes(maps, state)) {
            ng_table_put(matched, place);
            return true;
        }
    }
    return false;
}

bool *ng_find_plain_brushes(const ng_merge_maps *maps, const ng_timeline *timeline, const uint32_t *matches)
{
    bool *is_brushes = ng_alloc(timeline->tracked_props.count, sizeof(bool));
    ng_table matched = NG_TABLE_OF(char);
    for (match_round round = AT_EXPORT; round < ROUND_COUNT; round++)
        for (size_t i = 0; i < timeline->tracked_props.count; i++)
            if (matches[i] == NG_NO_ENTRY && !is_brushes[i])
                is_brushes[i] = match_brushes(
                    maps, states_in_round(timeline, ng_table_at(&timeline->tracked_props, i), round),
                    round <= STILL_THERE, &matched);
    ng_table_free(&matched);
    return is_brushes;
}
