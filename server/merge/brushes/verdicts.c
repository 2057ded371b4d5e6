#include "server/merge/brushes/verdicts.h"

#include "server/merge/brushes/pieces.h"
#include "shared/map/write/solid_match.h"

/// For numbers that a map editor has saved again. Hammer keeps six digits.
#define RESAVED ((ng_tolerance){0.1, 2e-3})

/// In units. Rounding a plane moves a sharp corner by much more than the plane.
#define SAME_BOUNDS 1.0

bool ng_have_same_solid(const ng_brush_history *history, const ng_prop *a, const ng_prop *b)
{
    return ng_prop_exists(a) && ng_prop_exists(b) && ng_point_equal(a->pose.position, b->pose.position) &&
           ng_brushes_have_same_shape(history->from.blobs, a, b);
}

/// It spares reading the faces of most of a map.
static bool has_same_text(const ng_brush_history *history, const ng_tracked_brush *brush)
{
    if (!ng_is_untouched(history, brush))
        return false;
    const ng_map_brush *old = ng_version_brush(&history->from, brush->id.serial);
    const ng_map_brush *now = ng_version_brush(&history->to, brush->match);
    return old != NULL && now != NULL && history->from.map->dialect != NG_DOOM_3 && // whose keys move brushes
           ng_is_same_key_value(old->text, now->text);
}

static bool have_near_bounds(const ng_brush_summary *a, const ng_brush_summary *b)
{
    return ng_is_within(ng_sub(a->bounds.low, b->bounds.low), SAME_BOUNDS) &&
           ng_is_within(ng_sub(a->bounds.high, b->bounds.high), SAME_BOUNDS);
}

/// The newest state that is the solid; or NULL.
static const ng_brush_state *find_same(const ng_brush_history *history, const ng_tracked_brush *brush,
                                       const ng_solid_edit *solid, ng_tolerance tolerance)
{
    NG_EACH_BRUSH_STATE(state, brush)
    {
        if (!ng_prop_exists(&state->prop) ||
            !have_near_bounds(&state->summary, &history->solids[brush->match].summary))
            continue;
        ng_solid_edit ours = ng_version_solid(&history->from, &state->prop);
        const bool is_same = ng_same_solid(history->from.map, &ours, history->to.map, solid, tolerance);
        ng_solid_edit_free(&ours);
        if (is_same)
            return state;
    }
    return NULL;
}

/// Counts the planes that they share, and again the faces. How near they are says nothing: both sides may
/// have moved a face the same way.
static size_t likeness(const ng_brush_history *history, const ng_prop *state, const ng_solid_edit *solid)
{
    ng_solid_edit ours = ng_version_solid(&history->from, state);
    size_t count = 0;
    NG_EACH (const ng_brush_face, face, ours.now) {
        const ng_dvec near = ng_solid_edit_middle(&ours);
        NG_EACH (const ng_brush_face, other, solid->now)
            count += ng_same_plane(face, other, near, RESAVED);
        count += ng_find_same_face(&solid->now, face, near, RESAVED) != NULL;
    }
    ng_solid_edit_free(&ours);
    return count;
}

/// The oldest from the base on, unless the solid is more like a later one that fits.
static const ng_brush_state *find_nearest(const ng_brush_history *history, const ng_tracked_brush *brush,
                                          const ng_solid_edit *solid)
{
    const ng_brush_state *nearest = NULL;
    size_t most = 0;
    NG_EACH_BRUSH_STATE(state, brush)
    {
        if (!ng_prop_exists(&state->prop) || (state > brush->base && nearest != NULL))
            continue;
        const size_t count =
            brush->state_count > 1 && state->fits ? 1 + likeness(history, &state->prop, solid) : 0;
        nearest = count >= most ? state : nearest;
        most = count >= most ? count : most;
    }
    return nearest;
}

static void find_origin(const ng_brush_history *history, ng_tracked_brush *brush)
{
    ng_solid_edit solid = ng_version_solid(&history->to, history->solids[brush->match].original);
    brush->origin = find_same(history, brush, &solid, NG_ROUNDING);
    brush->origin = brush->origin != NULL ? brush->origin : find_same(history, brush, &solid, RESAVED);
    brush->is_same = brush->origin != NULL;
    brush->origin = brush->is_same ? brush->origin : find_nearest(history, brush, &solid);
    ng_solid_edit_free(&solid);
}

static bool is_parent_of_solid(const ng_brush_history *history, ng_id parent, const ng_prop *solid)
{
    const ng_tracked_brush *entity = history->entities[solid->parent.serial];
    return entity != NULL ? ng_id_equal(parent, entity->id)
                          : !ng_id_is_set(parent) && !ng_id_is_set(solid->parent);
}

static void judge_paired(const ng_brush_history *history, ng_tracked_brush *brush)
{
    brush->origin = brush->states;
    brush->is_same = has_same_text(history, brush);
    if (!brush->is_same)
        find_origin(history, brush);
    brush->has_one_shape = brush->has_new_parent = true;
    NG_EACH_BRUSH_STATE(state, brush)
    {
        if (!ng_prop_exists(&state->prop))
            continue;
        if (!ng_have_same_solid(history, &state->prop, &brush->origin->prop))
            brush->has_one_shape = false;
        if (is_parent_of_solid(history, state->prop.parent, history->solids[brush->match].original))
            brush->has_new_parent = false;
    }
}

static void judge_unpaired(ng_tracked_brush *tracked)
{
    const ng_prop *now = ng_tracked_now(tracked);
    tracked->is_removed = tracked->was_always_there;
    if (tracked->is_removed && ng_prop_exists(now) && !ng_prop_equal(now, &tracked->base->prop))
        tracked->lost_edit = tracked->id;
}

/// To edit an entity's brush, or to give it one more, is to edit the entity.
static void note_edit_of_parent(const ng_brush_history *history, const ng_tracked_brush *brush)
{
    const ng_id parent = ng_tracked_now(brush)->parent;
    ng_tracked_brush *entity = ng_brush_history_find(history, parent);
    if (entity == NULL || !entity->is_removed || ng_id_is_set(entity->lost_edit))
        return;
    const bool has_joined =
        brush->match != 0 ? !ng_id_equal(ng_base_parent(brush), parent) : !brush->is_removed;
    if (has_joined || ng_id_is_set(brush->lost_edit))
        entity->lost_edit = brush->id;
}

/// That is the state that the new map has replaced; NULL unless an edit of the brush is lost.
static const ng_brush_state *replaced_state(const ng_brush_history *history, const ng_tracked_brush *brush)
{
    if (brush->is_entity)
        return NULL;
    if (ng_id_is_set(brush->lost_edit))
        return brush->base;
    return ng_loses_solid(history, brush) ? brush->origin : NULL;
}

void ng_judge_brushes(ng_brush_history *history)
{
    ng_brush_states replaced = {0};
    NG_EACH_TRACKED_BRUSH(tracked, history)
    {
        if (tracked->match == 0)
            judge_unpaired(tracked);
        else if (!tracked->is_entity)
            judge_paired(history, tracked);
        const ng_brush_state *state = replaced_state(history, tracked);
        if (state != NULL)
            NG_PUSH(replaced, *state);
    }
    ng_remove_pieces(history, &replaced);
    NG_EACH_TRACKED_BRUSH(tracked, history)
    note_edit_of_parent(history, tracked);
    free(replaced.items);
}
