#include "server/merge/brushes/pieces.h"

#include "shared/brush/reshape.h"

typedef struct search {
    const ng_map_version *from;
    const ng_brush_states *wholes;
    const ng_brush_state *piece;
    bool is_found;
} search;

static bool lies_inside(const ng_map_version *from, const ng_prop *piece, const ng_prop *whole)
{
    const ng_brush_shape inner = ng_brush_shape_make(from->level, from->blobs, piece);
    const ng_brush_shape outer = ng_brush_shape_make(from->level, from->blobs, whole);
    bool is_inside = inner.own != NULL && ng_brush_hull_count(&outer) == 1;
    if (is_inside) {
        const ng_body bodies[] = {ng_brush_body(from->level, &inner, 0),
                                  ng_brush_body(from->level, &outer, 0)};
        for (uint32_t i = 0; i < bodies[1].hull->side_count && is_inside; i++)
            is_inside = ng_body_height(&bodies[0], ng_body_plane(&bodies[1], i)) <= NG_SAME_CORNER;
    }
    free(inner.own);
    free(outer.own);
    return is_inside;
}

static void try_whole(void *context, uint64_t index)
{
    search *s = context;
    const ng_brush_state *whole = &s->wholes->items[index];
    if (!s->is_found && whole->prop.entity == s->piece->prop.entity &&
        ng_bounds_hold(ng_bounds_grown(whole->summary.bounds, NG_SAME_CORNER), s->piece->summary.bounds))
        s->is_found = lies_inside(s->from, &s->piece->prop, &whole->prop);
}

void ng_remove_pieces(ng_brush_history *history, const ng_brush_states *wholes)
{
    if (wholes->count == 0)
        return;
    ng_bvh_entry *entries = ng_alloc(wholes->count, sizeof(*entries));
    for (uint32_t i = 0; i < wholes->count; i++)
        entries[i] = (ng_bvh_entry){ng_cull_box_from(wholes->items[i].summary.bounds), i};
    ng_bvh tree = ng_bvh_build(entries, wholes->count);
    NG_EACH_TRACKED_BRUSH(tracked, history)
    {
        search s = {&history->from, wholes, .piece = tracked->states};
        if (ng_is_unpaired_brush(tracked) && ng_prop_exists(&s.piece->prop) &&
            !ng_prop_exists(&tracked->base->prop))
            ng_bvh_overlap(&tree, s.piece->summary.bounds, try_whole, &s);
        tracked->is_removed = tracked->is_removed || s.is_found;
        tracked->lost_edit = s.is_found ? tracked->id : tracked->lost_edit;
    }
    ng_bvh_free(&tree);
    free(entries);
}
