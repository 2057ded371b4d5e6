#include "server/merge/brush_merge.h"

#include "shared/math/trig.h"
#include "shared/sim/keys/entity_list.h"
#include "shared/sim/keys/motion.h"
#include "shared/sim/world/originals.h"

typedef struct tracked {
    ng_prop now;
    ng_prop_list states; // in which it was there, newest first; last, any original
    bool was_deleted;
    ng_brush_match match;
    ng_key_merge keys;
} tracked;

static bool is_brush_state(const ng_prop *state)
{
    return state->kind >= NG_BRUSH_ENTITY_KIND || state->id.creator == NG_MAP_CREATOR;
}

bool ng_is_brush_change(const ng_prop *before, const ng_prop *after)
{
    return is_brush_state(before) || is_brush_state(after);
}

bool ng_brush_merge_has(const ng_brush_merge *merge, const ng_prop *state)
{
    return is_brush_state(state) || ng_table_find(&merge->tracked_props, ng_id_key(state->id)) != NULL;
}

static ng_props states_of(const tracked *p)
{
    return (ng_props){p->states.items, .count = p->states.count};
}

static tracked *track(ng_brush_merge *merge, ng_id id)
{
    tracked *p = ng_table_put(&merge->tracked_props, ng_id_key(id));
    if (!ng_id_is_set(p->now.id))
        p->now = ng_level_original_or_none(merge->maps->from, id);
    return p;
}

static void add_state(const ng_brush_merge *merge, tracked *p, const ng_prop *state)
{
    p->was_deleted = p->was_deleted || state->kind == NG_DELETED_KIND;
    if (ng_prop_is_brush_entity(state) && ng_level_allows(merge->maps->from, state))
        NG_PUSH(p->states, *state);
}

static void add_original(const ng_brush_merge *merge, tracked *p)
{
    const ng_prop original = ng_level_original_or_none(merge->maps->from, p->now.id);
    add_state(merge, p, &original);
}

static const ng_prop *new_original(const ng_brush_merge *merge, const tracked *p)
{
    return ng_level_shape(merge->maps->to, p->match.entity)->original;
}

static void finish_matching(ng_brush_merge *merge, tracked *p)
{
    if (p->match.entity == 0)
        p->match = ng_brush_match_by_traits(&merge->matcher, states_of(p));
    if (p->match.entity != 0)
        p->keys = ng_key_merge_make(merge->maps, states_of(p), new_original(merge, p));
}

/// Those that are there go first, since an export may have one of them where a deleted one was.
static void match_all(ng_brush_merge *merge)
{
    for (int are_there = 1; are_there >= 0; are_there--) {
        for (size_t i = 0; i < merge->tracked_props.count; i++) {
            tracked *p = ng_table_at(&merge->tracked_props, i);
            if (ng_prop_is_brush_entity(&p->now) == are_there)
                p->match = ng_brush_match_by_shape(&merge->matcher, states_of(p));
        }
    }
    for (size_t i = 0; i < merge->tracked_props.count; i++)
        finish_matching(merge, ng_table_at(&merge->tracked_props, i));
}

/// For a prop that only a checkpoint or an undo step mentions.
static const tracked *find_past(ng_brush_merge *merge, const ng_prop *state)
{
    const bool is_new = ng_table_find(&merge->tracked_props, ng_id_key(state->id)) == NULL;
    tracked *p = track(merge, state->id);
    if (is_new) {
        add_state(merge, p, state);
        add_original(merge, p);
        p->match = ng_brush_match_by_shape(&merge->matcher, states_of(p));
        finish_matching(merge, p);
    }
    return p;
}

static ng_pose rebased(const ng_brush_match *match, ng_pose pose, ng_pose original)
{
    if (!match->has_base) // a map editor has moved or reshaped it, and the map wins
        return original;
    const ng_motion motion = ng_motion_between(match->base, pose);
    original.position = ng_point_from(ng_motion_point(&motion, ng_point_vector(original.position)));
    if (motion.is_turned)
        original.rotation = ng_motion_between((ng_pose){.rotation = NG_NO_ROTATION}, match->base).is_turned
                                ? ng_rotation_from_angles(ng_basis_angles(&motion.turn))
                                : pose.rotation;
    return original;
}

/// Whether the new map's entity comes back though it was deleted here.
static bool overrides_deletion(const ng_brush_merge *merge, const tracked *p)
{
    const ng_merge_maps *maps = merge->maps;
    const ng_prop *original = ng_level_original(maps->from, p->now.id);
    return !p->match.has_base ||
           (maps->mode == NG_MERGE_RELOAD && p->now.kind == NG_DELETED_KIND && !p->keys.is_from_export &&
            !(ng_have_same_keys(maps, original->entity, p->match.entity) &&
              ng_have_same_outputs(maps, original->entity, p->match.entity)));
}

static bool translate_in_map(const ng_brush_merge *merge, const tracked *p, ng_prop *state,
                             ng_key_winner winner)
{
    ng_prop translated = *new_original(merge, p);
    if (ng_prop_is_brush_entity(state)) {
        translated.pose = rebased(&p->match, state->pose, translated.pose);
        translated.data = ng_key_merge_data(&p->keys, merge->maps, state, &translated, winner);
    } else if (!overrides_deletion(merge, p) || winner == NG_KEEP_OURS) {
        translated = ng_deleted_prop(merge->maps->to, translated.id);
    }
    *state = translated;
    return ng_level_allows(merge->maps->to, state);
}

/// A copy, or an entity that an export left out, keeps its brushes as a carried entity. They cannot change
/// dialect.
static bool translate_as_carried(const ng_brush_merge *merge, const tracked *p, ng_prop *state)
{
    const ng_merge_maps *maps = merge->maps;
    const bool is_removed_by_map = ng_level_original(maps->from, state->id) != NULL && !p->was_deleted;
    const bool is_there = ng_prop_is_brush_entity(state);
    if (is_removed_by_map || maps->old_map.dialect != maps->new_map.dialect ||
        (is_there && !ng_level_allows(maps->from, state)))
        return false;
    if (state->id.creator == NG_MAP_CREATOR)
        state->id.serial = merge->carry_entity(merge->context, state->id.serial);
    if (is_there) {
        state->entity = merge->carry_entity(merge->context, state->entity);
        state->data = ng_data_for_new_map(maps, state->data);
    } else {
        *state = (ng_prop){state->id, .kind = NG_NO_KIND};
    }
    return true;
}

static bool translate(ng_brush_merge *merge, ng_prop *state, ng_key_winner winner)
{
    const tracked *p = find_past(merge, state);
    if (state->kind == NG_NO_KIND)
        *state = ng_level_original_or_none(merge->maps->from, state->id);
    return p->match.entity != 0 ? translate_in_map(merge, p, state, winner)
                                : translate_as_carried(merge, p, state);
}

bool ng_brush_merge_translate(ng_brush_merge *merge, ng_prop *state)
{
    return translate(merge, state, NG_KEEP_OURS);
}

static bool needs_row(const ng_brush_merge *merge, const ng_prop *prop)
{
    return prop->kind != NG_NO_KIND && !ng_prop_is_original(merge->maps->to, prop);
}

void ng_brush_merge_apply(ng_brush_merge *merge, ng_props props, ng_prop_list *merged)
{
    ng_table rows = NG_TABLE_OF(ng_prop);
    for (const ng_prop *prop = props.items; prop < props.items + props.count; prop++) {
        if (is_brush_state(prop)) {
            find_past(merge, prop);
            *(ng_prop *)ng_table_put(&rows, ng_id_key(prop->id)) = *prop;
        }
    }
    // One with no row may need one now, if the new map has it as it was at another time.
    for (size_t i = 0; i < merge->tracked_props.count; i++) {
        const ng_prop *row = ng_table_find(&rows, merge->tracked_props.keys[i]);
        ng_prop prop =
            row != NULL ? *row : (ng_prop){ng_id_from_key(merge->tracked_props.keys[i]), .kind = NG_NO_KIND};
        if (translate(merge, &prop, NG_TAKE_MAPS) && needs_row(merge, &prop))
            NG_PUSH(*merged, prop);
    }
    ng_table_free(&rows);
}

static bool loses_pose(const ng_brush_merge *merge, const tracked *p)
{
    const ng_prop *original = ng_level_original(merge->maps->from, p->now.id);
    return !p->match.has_base && original != NULL && !ng_pose_equal(p->now.pose, original->pose);
}

static bool loses_edit(const ng_brush_merge *merge, const tracked *p)
{
    const ng_merge_maps *maps = merge->maps;
    const ng_prop *original = ng_level_original(maps->from, p->now.id);
    const bool is_there = ng_prop_is_brush_entity(&p->now);
    if (p->match.entity == 0)
        return is_there &&
               ((original != NULL && !p->was_deleted) || maps->old_map.dialect != maps->new_map.dialect);
    if (!is_there)
        return original != NULL && overrides_deletion(merge, p);
    return loses_pose(merge, p) ||
           ng_key_merge_conflicts(&p->keys, maps, &p->now, new_original(merge, p), NULL);
}

static bool is_edited(const ng_brush_merge *merge, const tracked *p)
{
    return p->now.kind != NG_NO_KIND && !ng_prop_is_original(merge->maps->from, &p->now);
}

/// One that the new map has removed comes back as a carried entity, if its dialect allows.
static ng_prop with_our_side(const ng_brush_merge *merge, const tracked *p)
{
    ng_prop ours = p->now;
    if (p->match.entity == 0)
        return translate_as_carried(merge, &(tracked){.was_deleted = true}, &ours)
                   ? ours
                   : (ng_prop){.kind = NG_NO_KIND};
    translate_in_map(merge, p, &ours, NG_KEEP_OURS);
    if (ng_prop_is_brush_entity(&ours) && loses_pose(merge, p))
        ours.pose = p->now.pose;
    return ours;
}

static void list_conflicts(const ng_brush_merge *merge, const tracked *p, ng_conflicts *conflicts)
{
    const ng_merge_maps *maps = merge->maps;
    const ng_prop *last = &p->states.items[0];
    const ng_conflict_site site = {conflicts, p->now.id,
                                   ng_name_from(ng_prop_class(maps->from, maps->blobs, last)),
                                   last->pose.position, with_our_side(merge, p)};
    if (p->match.entity == 0 || !ng_prop_is_brush_entity(&p->now)) {
        ng_conflict_add_removal(&site, p->match.entity != 0);
        return;
    }
    if (loses_pose(merge, p))
        ng_conflict_add_numbers(&site, "position", ng_point_vector(p->now.pose.position),
                                ng_point_vector(new_original(merge, p)->pose.position), 3);
    ng_key_merge_conflicts(&p->keys, maps, &p->now, new_original(merge, p), &site);
}

void ng_brush_merge_list_conflicts(const ng_brush_merge *merge, ng_conflicts *conflicts)
{
    for (size_t i = 0; i < merge->tracked_props.count; i++) {
        const tracked *p = ng_table_at(&merge->tracked_props, i);
        if (is_edited(merge, p) && p->states.count > 0 && loses_edit(merge, p))
            list_conflicts(merge, p, conflicts);
    }
}

static void count(ng_brush_merge *merge, const tracked *p)
{
    if (!is_edited(merge, p))
        return;
    ng_prop translated = p->now;
    const bool is_lost = loses_edit(merge, p);
    merge->dropped += is_lost;
    merge->kept += !is_lost;
    merge->in_map +=
        !is_lost && (p->match.entity != 0 ? translate_in_map(merge, p, &translated, NG_TAKE_MAPS) &&
                                                !needs_row(merge, &translated)
                                          : p->now.kind == NG_DELETED_KIND);
}

ng_brush_merge ng_brush_merge_make(const ng_merge_maps *maps, ng_props live, ng_edit_log log,
                                   ng_entity_carrier *carry_entity, void *context)
{
    ng_brush_merge merge = {maps, ng_brush_matcher_make(maps), NG_TABLE_OF(tracked), carry_entity,
                            .context = context};
    for (const ng_prop *prop = live.items; prop < live.items + live.count; prop++) {
        if (is_brush_state(prop)) {
            tracked *p = track(&merge, prop->id);
            p->now = *prop;
            add_state(&merge, p, prop);
        }
    }
    for (const ng_change *change = log.items; change < log.items + log.count; change++)
        if (ng_is_brush_change(&change->before, &change->after))
            add_state(&merge, track(&merge, change->before.id), &change->before);
    for (size_t i = 0; i < merge.tracked_props.count; i++) {
        tracked *p = ng_table_at(&merge.tracked_props, i);
        const ng_prop *original = ng_level_original(maps->from, p->now.id);
        add_original(&merge, p);
        if (original != NULL && !ng_pose_equal(original->pose, p->now.pose))
            ng_brush_matcher_release(&merge.matcher, original->entity);
    }
    match_all(&merge);
    for (size_t i = 0; i < merge.tracked_props.count; i++)
        count(&merge, ng_table_at(&merge.tracked_props, i));
    return merge;
}

void ng_brush_merge_free(ng_brush_merge *merge)
{
    for (size_t i = 0; i < merge->tracked_props.count; i++) {
        tracked *p = ng_table_at(&merge->tracked_props, i);
        free(p->states.items);
        ng_key_merge_free(&p->keys);
    }
    ng_table_free(&merge->tracked_props);
    ng_brush_matcher_free(&merge->matcher);
}
