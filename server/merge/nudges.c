#include "server/merge/nudges.h"

#include "server/merge/walls.h"

/// In units.
#define FARTHEST_NUDGE 32.0

/// Bounds the cost of a search among entities that are heaped in one place.
#define MOST_TRIED_IN_CELL 64

/// The entities of the new map that are still unpaired, on a grid whose cells are two nudges wide.
typedef struct candidates {
    const ng_merge_maps *maps;
    bool *is_taken;  // for each entry
    ng_table firsts; // the first entry in each cell, counting from 1...
    uint32_t *nexts; // ...and for each entry, the next in its cell, or 0
} candidates;

static uint64_t cell_of(ng_dvec point)
{
    const ng_dvec at = ng_scale(point, 1 / (2 * FARTHEST_NUDGE));
    return ng_hash_point(0, (ng_point){(int32_t)floor(at.x), (int32_t)floor(at.y), (int32_t)floor(at.z)});
}

static void list_candidates(candidates *c)
{
    for (uint32_t i = 0; i < c->maps->entries.count; i++) {
        const ng_merge_entry *entry = &c->maps->entries.items[i];
        if (c->is_taken[i] || entry->traits.label != 0 ||
            !ng_kind_is_entity(ng_prop_kind(c->maps->to, &entry->prop)))
            continue;
        uint32_t *first = ng_table_put(&c->firsts, cell_of(ng_point_vector(entry->prop.pose.position)));
        c->nexts[i] = *first;
        *first = i + 1;
    }
}

static uint32_t take_nearest(candidates *c, const ng_prop *prop, bool needs_same_kind)
{
    const ng_dvec position = ng_point_vector(prop->pose.position);
    const ng_bounds reach = ng_bounds_around(position, ng_scale(ng_dv(1, 1, 1), FARTHEST_NUDGE));
    uint32_t nearest = NG_NO_ENTRY;
    double least = FARTHEST_NUDGE;
    for (int corner = 0; corner < 8; corner++) {
        const uint32_t *first = ng_table_find(&c->firsts, cell_of(ng_bounds_corner(reach, corner)));
        uint32_t at = first != NULL ? *first : 0;
        for (int tried = 0; at != 0 && tried < MOST_TRIED_IN_CELL; tried++, at = c->nexts[at - 1]) {
            const ng_prop *other = &c->maps->entries.items[at - 1].prop;
            const double distance = ng_distance(position, ng_point_vector(other->pose.position));
            if (!c->is_taken[at - 1] && distance <= least &&
                (!needs_same_kind || other->kind == prop->kind)) {
                nearest = at - 1;
                least = distance;
            }
        }
    }
    if (nearest != NG_NO_ENTRY)
        c->is_taken[nearest] = true;
    return nearest;
}

static bool is_placed(const ng_merge_maps *maps, const ng_tracked_prop *tracked)
{
    return tracked->now.kind != NG_NO_KIND && !ng_is_old_initial_prop(maps, tracked->now.id);
}

/// If the map has nothing that was placed here, an entity beside a placed one was added in a map editor.
static bool has_placed_props(const ng_merge_maps *maps, const ng_timeline *timeline, const uint32_t *matches)
{
    for (size_t i = 0; i < timeline->tracked_props.count; i++) {
        const ng_tracked_prop *tracked = ng_table_at(&timeline->tracked_props, i);
        if (is_placed(maps, tracked) &&
            (matches[i] != NG_NO_ENTRY || ng_prop_became_brushes(maps, &tracked->now)))
            return true;
    }
    return false;
}

static void match_placed(candidates *c, const ng_timeline *timeline, uint32_t *matches, bool needs_same_kind)
{
    for (size_t i = 0; i < timeline->tracked_props.count; i++) {
        const ng_tracked_prop *tracked = ng_table_at(&timeline->tracked_props, i);
        if (matches[i] != NG_NO_ENTRY || !is_placed(c->maps, tracked) ||
            !ng_kind_is_entity(ng_prop_kind(c->maps->to, &tracked->now)))
            continue;
        const ng_props states = ng_tracked_states(timeline, tracked);
        for (size_t j = 0; j < states.count && matches[i] == NG_NO_ENTRY; j++)
            matches[i] = take_nearest(c, &states.items[j], needs_same_kind);
    }
}

void ng_match_nudged(const ng_merge_maps *maps, const ng_timeline *timeline, uint32_t *matches,
                     bool *is_taken)
{
    if (timeline->is_export)
        return;
    candidates c = {maps, .firsts = NG_TABLE_OF(uint32_t),
                    .nexts = ng_alloc(maps->entries.count, sizeof(uint32_t))};
    c.is_taken = is_taken;
    list_candidates(&c);
    if (c.firsts.count > 0 && has_placed_props(maps, timeline, matches)) {
        match_placed(&c, timeline, matches, true);
        match_placed(&c, timeline, matches, false);
    }
    ng_table_free(&c.firsts);
    free(c.nexts);
}
