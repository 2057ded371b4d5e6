#include "server/merge/brush_merge.h"

#include "server/merge/brushes/entity_pairing.h"
#include "server/merge/brushes/pairing.h"
#include "server/merge/brushes/rebase.h"
#include "server/merge/brushes/verdicts.h"

ng_brush_merge ng_brush_merge_make(ng_merge_maps *maps, ng_carrier *carrier, ng_props live, ng_brush_log log,
                                   uint32_t host_serial)
{
    ng_brush_merge merge = {maps,
                            carrier,
                            ng_brush_history_make((ng_map_version){maps->from, &maps->old_map, maps->blobs},
                                                  (ng_map_version){maps->to, &maps->new_map, maps->blobs},
                                                  live, log),
                            NG_TABLE_OF(ng_entity_merge),
                            NG_TABLE_OF(ng_blob_id),
                            NG_TABLE_OF(uint32_t),
                            host_serial};
    ng_brush_history *history = &merge.history;
    ng_pair_equal_brushes(history);
    for (uint32_t number = 1; number <= maps->to->map_solid_count; number++)
        maps->is_known_solid[number] = history->solids[number].match != NULL;
    ng_pair_changed_brushes(history);
    ng_pair_brush_entities(history);
    ng_judge_brushes(history);
    NG_EACH_TRACKED_BRUSH(tracked, history)
    if (tracked->is_entity && tracked->match != 0)
        *(ng_entity_merge *)ng_table_put(&merge.entities, tracked->match) =
            ng_entity_merge_make(maps, history, tracked);
    return merge;
}

void ng_brush_merge_free(ng_brush_merge *merge)
{
    for (size_t i = 0; i < merge->entities.count; i++)
        ng_key_merge_free(&((ng_entity_merge *)ng_table_at(&merge->entities, i))->keys);
    ng_table_free(&merge->entities);
    ng_table_free(&merge->rebased);
    ng_table_free(&merge->host_serials);
    ng_brush_history_free(&merge->history);
}

/// NULL if it is not paired.
static const ng_tracked_brush *find_paired(const ng_brush_merge *merge, ng_id id)
{
    const ng_tracked_brush *tracked = ng_brush_history_find(&merge->history, id);
    return tracked != NULL && tracked->match != 0 ? tracked : NULL;
}

static ng_id find_unpaired_id(const ng_brush_merge *merge, ng_id id)
{
    if (!ng_id_is_of_map(id))
        return ng_id_past_initial_props(merge->maps, id);
    const uint32_t *serial = ng_table_find(&merge->host_serials, ng_id_key(id));
    return (ng_id){0, serial != NULL ? *serial : 0};
}

static ng_id take_unpaired_id(ng_brush_merge *merge, ng_id id)
{
    if (!ng_id_is_set(find_unpaired_id(merge, id)))
        *(uint32_t *)ng_table_put(&merge->host_serials, ng_id_key(id)) = ++merge->host_serial;
    return find_unpaired_id(merge, id);
}

ng_id ng_brush_merge_find_id(const ng_brush_merge *merge, ng_id id)
{
    const ng_tracked_brush *paired = find_paired(merge, id);
    return paired != NULL ? (ng_id){paired->is_entity ? NG_MAP_CREATOR : NG_BRUSH_CREATOR, paired->match}
                          : find_unpaired_id(merge, id);
}

static ng_id take_id(ng_brush_merge *merge, ng_id id)
{
    return find_paired(merge, id) != NULL ? ng_brush_merge_find_id(merge, id) : take_unpaired_id(merge, id);
}

/// Our side of a conflict over an entity that the new map has removed is the whole entity.
static bool is_restored(const ng_tracked_brush *tracked, ng_merge_side side)
{
    return side == NG_SIDE_OURS && tracked != NULL && ng_id_is_set(tracked->lost_edit);
}

bool ng_brush_merge_removes(const ng_brush_merge *merge, const ng_tracked_brush *tracked, ng_merge_side side)
{
    return tracked != NULL && tracked->is_removed && !is_restored(tracked, side) &&
           !is_restored(ng_brush_history_find(&merge->history, ng_tracked_now(tracked)->parent), side);
}

static const ng_prop *solid_of(const ng_brush_merge *merge, const ng_tracked_brush *brush)
{
    return merge->history.solids[brush->match].original;
}

static bool takes_parent(const ng_brush_merge *merge, const ng_tracked_brush *brush, const ng_prop *state,
                         ng_merge_side side)
{
    const ng_tracked_brush *ours = ng_brush_history_find(&merge->history, state->parent);
    const ng_tracked_brush *theirs = merge->history.entities[solid_of(merge, brush)->parent.serial];
    if (ng_brush_merge_removes(merge, ours, side))
        return true;
    if (is_restored(ours, side) ||
        (side == NG_SIDE_OURS && theirs != NULL && !ng_prop_exists(ng_tracked_now(theirs))))
        return false;
    return brush->has_new_parent &&
           (side == NG_SIDE_MERGED || ng_id_equal(state->parent, ng_base_parent(brush)));
}

/// A brush that outlives its entity goes to the world.
static ng_id translate_parent(ng_brush_merge *merge, const ng_prop *state, ng_merge_side side)
{
    const ng_tracked_brush *brush = ng_brush_history_find(&merge->history, state->id);
    if (brush != NULL && brush->match != 0 && takes_parent(merge, brush, state, side))
        return solid_of(merge, brush)->parent;
    const bool outlives =
        ng_brush_merge_removes(merge, ng_brush_history_find(&merge->history, state->parent), side) &&
        !ng_brush_merge_removes(merge, brush, side);
    return outlives || !ng_id_is_set(state->parent) ? (ng_id){0} : take_id(merge, state->parent);
}

static bool translate_unpaired_brush(ng_brush_merge *merge, ng_prop *state)
{
    const ng_tracked_brush *source = find_paired(merge, (ng_id){NG_BRUSH_CREATOR, state->entity});
    const bool is_reshaped_curve =
        source != NULL && !source->is_same && ng_brush_is_curved(merge->maps->from, state);
    state->id = take_unpaired_id(merge, state->id);
    if (ng_brush_rebase(&merge->history, &merge->rebased, is_reshaped_curve ? NULL : source, state))
        return true;
    state->entity = ng_carry_solid(merge->carrier, state->entity);
    return state->entity != 0;
}

static bool takes_solid(const ng_brush_merge *merge, const ng_tracked_brush *brush, const ng_prop *state,
                        ng_merge_side side)
{
    if (brush->is_same || side == NG_SIDE_MERGED)
        return !brush->is_same;
    return (side == NG_SIDE_OURS || brush->has_one_shape) &&
           ng_have_same_solid(&merge->history, state, &brush->origin->prop);
}

/// What it is made of goes by its entity, if that is ours.
static bool take_solid(const ng_brush_merge *merge, const ng_prop *solid, ng_prop *state)
{
    const ng_merge_maps *maps = merge->maps;
    const ng_matter matter = ng_brush_matter(maps->from, maps->blobs, state);
    const ng_id parent = state->parent;
    *state = *solid;
    state->parent = parent;
    return ng_id_equal(parent, solid->parent) ||
           ng_brush_set_matter(maps->to, maps->blobs, state, matter) == NG_REFUSED_NOTHING;
}

static bool translate_paired_brush(ng_brush_merge *merge, const ng_tracked_brush *brush, ng_prop *state,
                                   ng_merge_side side)
{
    if (takes_solid(merge, brush, state, side))
        return take_solid(merge, solid_of(merge, brush), state);
    // Only its own text can bring back a patch or a displacement as it was.
    const bool needs_old_text =
        side == NG_SIDE_OURS && !brush->is_same && ng_brush_is_curved(merge->maps->from, state);
    if (needs_old_text || !ng_brush_rebase(&merge->history, &merge->rebased, brush, state))
        return side == NG_SIDE_OURS && translate_unpaired_brush(merge, state);
    state->id = solid_of(merge, brush)->id;
    return true;
}

static bool translate_entity(ng_brush_merge *merge, const ng_tracked_brush *paired, ng_prop *state,
                             ng_merge_side side)
{
    if (paired == NULL) {
        state->id = take_unpaired_id(merge, state->id);
        return ng_carry_brush_entity(merge->carrier, state);
    }
    *state = ng_entity_merge_translate(ng_table_find(&merge->entities, paired->match), merge->maps, state,
                                       side == NG_SIDE_MERGED ? NG_TAKE_MAPS : NG_KEEP_OURS);
    return true;
}

static ng_prop translate_absence(ng_brush_merge *merge, const ng_tracked_brush *paired, ng_id id,
                                 ng_merge_side side)
{
    const bool comes_back = side == NG_SIDE_MERGED && paired != NULL && !paired->is_entity &&
                            (!paired->is_same || paired->has_new_parent);
    return comes_back ? *solid_of(merge, paired) : ng_deleted_prop(merge->maps->to, take_id(merge, id));
}

bool ng_brush_merge_translate(ng_brush_merge *merge, ng_prop *state, ng_merge_side side)
{
    const ng_tracked_brush *paired = find_paired(merge, state->id);
    if (!ng_level_allows(merge->maps->from, state) ||
        (paired != NULL && ng_prop_exists(state) && paired->is_entity != ng_prop_is_brush_entity(state)))
        return false;
    *state = state->kind != NG_NO_KIND ? *state : ng_level_original_or_none(merge->maps->from, state->id);
    if (!ng_prop_exists(state)) {
        *state = translate_absence(merge, paired, state->id, side);
        return true;
    }
    if (ng_prop_is_brush_entity(state))
        return translate_entity(merge, paired, state, side);
    state->parent = translate_parent(merge, state, side);
    return paired != NULL ? translate_paired_brush(merge, paired, state, side)
                          : translate_unpaired_brush(merge, state);
}
