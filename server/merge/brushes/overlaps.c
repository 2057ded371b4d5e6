#include "server/merge/brushes/overlaps.h"

#include "shared/sim/brushes/same_parts.h"

/// Bounds the cost of a search among solids that are heaped in one place.
#define MOST_TRIED 64

/// In units. Brushes that only touch do not overlap, and a flat patch has some volume.
#define MARGIN 0.125

typedef struct candidate {
    double score;
    ng_tracked_brush *tracked;
    uint32_t solid;
} candidate;

typedef struct search {
    const ng_brush_history *history;
    bool were_at_base;
    NG_ARRAY(candidate) candidates;

    // Of the state that is being tried.
    ng_tracked_brush *tracked;
    const ng_brush_state *state;
    ng_brush_shape shape;
    size_t tried;
} search;

/// How many sides two solids share, and how many the simpler and the other have.
typedef struct side_counts {
    uint32_t shared, least, most;
} side_counts;

static ng_bounds extent_of(const ng_brush_summary *summary)
{
    return ng_bounds_grown(summary->bounds, summary->is_curved ? MARGIN : -MARGIN);
}

/// The volume that both have, as a part of that which either has.
static double overlap_of(ng_bounds a, ng_bounds b)
{
    double volumes[] = {1, 1};
    double shared = 1;
    for (int i = 0; i < 3; i++) {
        volumes[0] *= a.high.axis[i] - a.low.axis[i];
        volumes[1] *= b.high.axis[i] - b.low.axis[i];
        shared *= ng_max(ng_min(a.high.axis[i], b.high.axis[i]) - ng_max(a.low.axis[i], b.low.axis[i]), 0);
    }
    return shared > 0 ? shared / (volumes[0] + volumes[1] - shared) : 0;
}

static side_counts count_sides(const ng_body *a, const ng_body *b)
{
    const uint32_t sides[] = {a->hull->side_count, b->hull->side_count};
    side_counts counts = {0, sides[sides[1] < sides[0]], sides[sides[1] >= sides[0]]};
    for (uint32_t i = 0; i < sides[0]; i++)
        counts.shared += ng_find_same_side(a, i, b) >= 0;
    return counts;
}

/// A curved one goes by its bounds.
static side_counts compare_sides(const search *s, uint32_t number)
{
    const ng_level *to = s->history->to.level;
    if (!s->state->summary.is_curved) {
        const ng_body body = ng_brush_body(s->history->from.level, &s->shape, 0);
        return count_sides(
            &body, &(ng_body){.hull = to->solid_hulls.items[ng_level_solid(to, number)->hulls.first]});
    }
    ng_box_hull boxes[2];
    ng_box_hull_init(&boxes[0], extent_of(&s->state->summary));
    ng_box_hull_init(&boxes[1], extent_of(&s->history->solids[number].summary));
    return count_sides(&(ng_body){.hull = &boxes[0].hull}, &(ng_body){.hull = &boxes[1].hull});
}

static bool is_convincing(const search *s, side_counts sides, double overlap, bool is_moved)
{
    if (s->were_at_base)
        return is_moved || 2 * sides.shared >= sides.least || overlap >= 0.5;
    return is_moved || sides.shared + 1 >= sides.most || (2 * sides.shared > sides.most && overlap >= 0.5);
}

static void try_solid(void *context, uint64_t item)
{
    search *s = context;
    const uint32_t number = (uint32_t)item;
    const ng_brush_summary *old = &s->state->summary;
    const ng_brush_summary *now = &s->history->solids[number].summary;
    if (!ng_is_free_solid(s->history, number) || old->is_curved != now->is_curved)
        return;
    const double overlap = overlap_of(extent_of(old), extent_of(now));
    if (overlap <= 0 || s->tried++ >= MOST_TRIED)
        return;
    const side_counts sides = compare_sides(s, number);
    const bool is_moved = old->shape == now->shape && old->textures == now->textures;
    if (is_convincing(s, sides, overlap, is_moved))
        NG_PUSH(s->candidates,
                (candidate){(double)sides.shared / sides.most + overlap + is_moved, s->tracked, number});
}

static void try_states(search *s, ng_tracked_brush *tracked)
{
    const ng_map_version *from = &s->history->from;
    for (const ng_brush_state *state = tracked->states; state <= tracked->base; state++) {
        if (!ng_prop_exists(&state->prop) || !state->fits)
            continue;
        s->tracked = tracked;
        s->state = state;
        s->shape = ng_brush_shape_make(from->level, from->blobs, &state->prop);
        s->tried = 0;
        if (ng_brush_hull_count(&s->shape) > 0)
            ng_bvh_overlap(&s->history->to.level->solid_tree, extent_of(&state->summary), try_solid, s);
        free(s->shape.own);
    }
}

static int compare_candidates(const void *a, const void *b)
{
    const candidate *first = a;
    const candidate *second = b;
    if (first->score != second->score)
        return first->score > second->score ? -1 : 1;
    if (first->tracked != second->tracked)
        return first->tracked < second->tracked ? -1 : 1;
    return (first->solid > second->solid) - (first->solid < second->solid);
}

void ng_pair_overlapping(ng_brush_history *history, bool were_at_base)
{
    search s = {history, .were_at_base = were_at_base};
    NG_EACH_TRACKED_BRUSH(tracked, history)
    if (ng_is_unpaired_brush(tracked) && ng_prop_exists(&tracked->base->prop) == were_at_base &&
        (were_at_base || ng_prop_exists(ng_tracked_now(tracked))))
        try_states(&s, tracked);
    NG_SORT(s.candidates, compare_candidates);
    NG_EACH (const candidate, next, s.candidates)
        if (next->tracked->match == 0 && ng_is_free_solid(history, next->solid))
            ng_pair_brush(history, next->tracked, next->solid);
    free(s.candidates.items);
}
