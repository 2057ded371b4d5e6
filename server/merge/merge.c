#include "server/merge/merge.h"

#include "server/merge/brush_conflicts.h"
#include "server/merge/brush_rows.h"
#include "server/merge/key_merge.h"
#include "server/merge/matching.h"
#include "server/merge/plain_brushes.h"
#include "shared/sim/parents/hierarchy_repair.h"
#include "shared/sim/world/originals.h"

#include <string.h>

typedef enum outcome {
    NOT_IN_MAP, // the new map says nothing of it, so it stays as the world has it
    IN_MAP,
    PLAIN_BRUSHES,
    REMOVED, // by the new map
} outcome;

/// The parts of a prop, which merge separately.
typedef enum part {
    KIND = 1 << 0,
    POSITION = 1 << 1,
    ROTATION = 1 << 2,
    SCALE = 1 << 3,
    TRAVEL = 1 << 4,
    KEYS = 1 << 5, // which then merge one by one; or a model's bones
    EVERY_PART = (1 << 6) - 1,
} part;

typedef struct decision {
    outcome outcome;
    const ng_merge_entry *entry; // or NULL
    unsigned changed;            // the parts that a map editor has changed
    ng_key_merge keys;
    bool is_revived; // by a lesser change than overrides any deletion
} decision;

struct ng_merge {
    ng_merge_maps maps;
    ng_timeline timeline;
    ng_carrier carrier;
    ng_brush_merge brushes;
    ng_table brush_rows;    // of the live world
    ng_table decisions;     // by old id
    ng_table by_new_serial; // of the new map's props: their decisions, if they have any
    bool predates_exports;  // the new map is one from before the exports that the old one has
};

static unsigned differing_parts(const ng_prop *a, const ng_prop *b)
{
    return (a->kind != b->kind ? KIND : 0U) |
           (!ng_point_equal(a->pose.position, b->pose.position) ? POSITION : 0U) |
           (!ng_rotation_is_near(a->pose.rotation, b->pose.rotation) ? ROTATION : 0U) |
           (memcmp(&a->pose.growth, &b->pose.growth, sizeof(ng_growth)) != 0 ? SCALE : 0U) |
           (a->travel != b->travel ? TRAVEL : 0U) | (a->data != b->data ? KEYS : 0U);
}

/// The "_netgizmo_" keys say what was exported. Without them, a part is the editor's work if the prop has
/// never had it.
static unsigned changed_in_map(const ng_merge_maps *maps, const ng_merge_entry *entry, ng_props states)
{
    unsigned changed = ng_data_is_pose(maps, &entry->prop) ? EVERY_PART : EVERY_PART & ~(unsigned)KEYS;
    for (size_t i = 0; i < states.count; i++)
        changed &= differing_parts(&entry->prop, &states.items[i]);
    return entry->is_new_export ? differing_parts(&entry->prop, &entry->exported) | (changed & KIND)
                                : changed;
}

static bool is_exported(const ng_merge *merge, const ng_prop *prop)
{
    const ng_tracked_prop *tracked = ng_table_find(&merge->timeline.tracked_props, ng_id_key(prop->id));
    return tracked->is_placed || !ng_is_old_initial_prop(&merge->maps, prop->id) ||
           ng_entity_is_exported(&merge->maps.old_map,
                                 merge->maps.old_props.items[prop->id.serial - 1].entity);
}

/// Exports of the first release did not mark placed entities, so only the log tells those from the author's.
static bool predates_exports(const ng_merge *merge, const uint32_t *matches)
{
    const ng_merge_maps *maps = &merge->maps;
    size_t without_keys = 0;
    for (size_t i = 0; i < maps->old_props.count; i++) {
        const ng_tracked_prop *tracked = ng_table_at(&merge->timeline.tracked_props, i);
        if (!tracked->is_placed || ng_entity_is_exported(&maps->old_map, maps->old_props.items[i].entity))
            continue;
        if (matches[i] != NG_NO_ENTRY)
            return false;
        without_keys++;
    }
    return ng_new_map_predates_exports(maps, without_keys);
}

/// Of a prop that the new map lacks: whether the map had it when its author began.
static bool was_in_map(const ng_merge *merge, const ng_tracked_prop *tracked)
{
    // The base of one that was deleted and brought back may lie between the two only because the map lacks
    // it.
    if (merge->timeline.is_export)
        return tracked->base.kind != NG_NO_KIND ||
               (tracked->is_at_newest_export && !tracked->has_logged_creation);
    return ng_is_old_initial_prop(&merge->maps, tracked->now.id) &&
           !(merge->predates_exports && is_exported(merge, &tracked->now));
}

static bool has_new_keys(const ng_merge_maps *maps, const ng_merge_entry *entry, ng_props states)
{
    for (const ng_prop *state = states.items; state < states.items + states.count; state++)
        if (ng_old_traits(maps, state).keys == entry->traits.keys &&
            (state->data != 0 || ng_have_same_outputs(maps, state->entity, entry->prop.entity)))
            return false;
    return true;
}

static decision decide_in_map(const ng_merge *merge, const ng_tracked_prop *tracked,
                              const ng_merge_entry *entry)
{
    const ng_props states = ng_tracked_states(&merge->timeline, tracked);
    decision made = {IN_MAP, entry, changed_in_map(&merge->maps, entry, states),
                     .keys = ng_key_merge_make(&merge->maps, states, &entry->prop)};
    if (ng_key_merge_conflicts(&made.keys, &merge->maps, &tracked->now, &entry->prop, NULL))
        made.changed |= KEYS;
    made.is_revived = merge->maps.mode == NG_MERGE_RELOAD && tracked->now.kind == NG_NO_KIND &&
                      (made.changed != 0 || (ng_is_old_initial_prop(&merge->maps, tracked->now.id) &&
                                             has_new_keys(&merge->maps, entry, states)));
    return made;
}

static decision decide(const ng_merge *merge, const ng_tracked_prop *tracked, uint32_t match, bool is_brushes)
{
    const ng_merge_entry *entry = match != NG_NO_ENTRY ? &merge->maps.entries.items[match] : NULL;
    if (entry != NULL && ng_id_is_set(entry->prop.id))
        return decide_in_map(merge, tracked, entry);
    if (entry != NULL || is_brushes)
        return (decision){.outcome = PLAIN_BRUSHES};
    return (decision){.outcome = tracked->now.kind != NG_NO_KIND && was_in_map(merge, tracked) ? REMOVED
                                                                                               : NOT_IN_MAP};
}

/// A copy borrows its original's keys and outputs for as long as the map leaves those as they were.
static void map_entity(ng_merge *merge, const ng_tracked_prop *tracked, const ng_merge_entry *entry)
{
    const ng_prop *state = &ng_tracked_states(&merge->timeline, tracked).items[0];
    if (ng_source_traits(&merge->maps, state).keys == entry->traits.keys &&
        ng_have_same_outputs(&merge->maps, state->entity, entry->prop.entity))
        ng_carrier_substitute(&merge->carrier, state->entity, entry->prop.entity);
}

/// Of all but the brushes and their entities.
static ng_timeline make_timeline(const ng_merge_maps *maps, ng_props live, ng_edit_log log)
{
    ng_prop_list props = {0};
    NG_ARRAY(ng_change) changes = {0};
    for (size_t i = 0; i < live.count; i++)
        if (!ng_prop_is_of_brushes(&live.items[i]))
            NG_PUSH(props, ng_without_attachment(maps->blobs, live.items[i]));
    size_t before_old_map = 0;
    for (size_t i = 0; i < log.count; i++) {
        if (ng_is_brush_change(&log.items[i]))
            continue;
        NG_PUSH(changes, (ng_change){ng_without_attachment(maps->blobs, log.items[i].before),
                                     ng_without_attachment(maps->blobs, log.items[i].after)});
        before_old_map += i >= log.count - log.before_old_map;
    }
    const ng_timeline timeline = ng_timeline_make(
        maps, (ng_props){props.items, .count = props.count},
        (ng_edit_log){changes.items, changes.count, log.is_placed, .before_old_map = before_old_map});
    free(props.items);
    free(changes.items);
    return timeline;
}

/// The age of the moment just after the timeline's edit of that age, in a log that has brushes' edits too.
static size_t age_in_whole_log(ng_edit_log log, size_t age)
{
    size_t whole = 0;
    for (; whole < log.count && (age > 0 || ng_is_brush_change(&log.items[whole])); whole++)
        age -= !ng_is_brush_change(&log.items[whole]);
    return whole;
}

/// The props of an export tell between which moments it was made.
static ng_brush_log log_for_brushes(const ng_merge *merge, ng_edit_log log)
{
    const ng_timeline *timeline = &merge->timeline;
    ng_brush_log relevant = {log.items, ng_relevant_log(&merge->maps, false, log).count, log.continues,
                             merge->maps.claim.brushes, .is_export = timeline->is_export};
    if (timeline->is_export) {
        relevant.count = age_in_whole_log(log, timeline->oldest);
        relevant.newest = timeline->newest > 0 ? age_in_whole_log(log, timeline->newest - 1) + 1 : 0;
    }
    return relevant;
}

static void decide_all(ng_merge *merge)
{
    const bool is_edited = merge->maps.mode != NG_MERGE_UNEDITED;
    uint32_t *matches = ng_match_entries(&merge->maps, &merge->timeline);
    bool *is_brushes = ng_find_plain_brushes(&merge->maps, &merge->timeline, matches);
    merge->predates_exports = is_edited && predates_exports(merge, matches);
    for (size_t i = 0; i < merge->timeline.tracked_props.count; i++) {
        const ng_tracked_prop *tracked = ng_table_at(&merge->timeline.tracked_props, i);
        decision made = decide(merge, tracked, matches[i], is_brushes[i]);
        made.changed = is_edited ? made.changed : EVERY_PART;
        *(decision *)ng_table_put(&merge->decisions, ng_id_key(tracked->now.id)) = made;
        if (made.outcome == IN_MAP) {
            *(decision *)ng_table_put(&merge->by_new_serial, made.entry->prop.id.serial) = made;
            map_entity(merge, tracked, made.entry);
        }
    }
    free(matches);
    free(is_brushes);
}

ng_merge *ng_merge_create(const ng_merge_desc *desc)
{
    ng_merge *merge = ng_alloc(1, sizeof(*merge));
    merge->decisions = merge->by_new_serial = NG_TABLE_OF(decision);
    ng_merge_maps_init(&merge->maps, desc->from, desc->to, desc->blobs);
    merge->maps.claim = desc->claim;
    merge->maps.mode = desc->mode;
    merge->carrier = ng_carrier_make(&merge->maps);
    merge->timeline = make_timeline(&merge->maps, desc->live, desc->log);
    merge->brushes =
        ng_brush_merge_make(&merge->maps, &merge->carrier, desc->live, log_for_brushes(merge, desc->log),
                            desc->host_serial + (uint32_t)desc->to->initial_props.count);
    decide_all(merge);
    merge->brush_rows = ng_brush_rows_merge(&merge->brushes, desc->live, NG_SIDE_MERGED);
    return merge;
}

void ng_merge_destroy(ng_merge *merge)
{
    ng_table_free(&merge->brush_rows);
    ng_brush_merge_free(&merge->brushes);
    ng_carrier_free(&merge->carrier);
    ng_merge_maps_free(&merge->maps);
    ng_timeline_free(&merge->timeline);
    for (size_t i = 0; i < merge->decisions.count; i++)
        ng_key_merge_free(&((decision *)ng_table_at(&merge->decisions, i))->keys);
    ng_table_free(&merge->decisions);
    ng_table_free(&merge->by_new_serial);
    free(merge);
}

static decision decision_for(const ng_merge *merge, ng_id id)
{
    const decision *made = ng_table_find(&merge->decisions, ng_id_key(id));
    return made != NULL ? *made : (decision){.outcome = NOT_IN_MAP};
}

static bool translate(ng_merge *merge, decision made, ng_prop *state, ng_key_winner winner)
{
    if (made.outcome == PLAIN_BRUSHES)
        return false;
    if (made.outcome != IN_MAP) {
        state->id = ng_id_past_initial_props(&merge->maps, state->id);
        state->entity = state->kind != NG_NO_KIND ? ng_carry_entity(&merge->carrier, state->entity) : 0;
        state->data = ng_data_for_new_map(&merge->maps, state->data);
        return true;
    }
    ng_prop translated = made.entry->prop;
    if (state->kind == NG_NO_KIND) {
        *state = (ng_prop){translated.id, .kind = NG_NO_KIND};
        return true;
    }
    translated.kind = (made.changed & KIND) != 0 ? translated.kind : state->kind;
    translated.pose = state->pose;
    translated.travel = state->travel;
    // Or the next export would round the same angles again.
    if (ng_rotation_is_near(state->pose.rotation, made.entry->prop.pose.rotation))
        translated.pose.rotation = made.entry->prop.pose.rotation;
    translated.data = ng_key_merge_data(&made.keys, &merge->maps, state, &translated, winner);
    *state = translated;
    return true;
}

static ng_id new_parent_of(ng_merge *merge, const ng_prop *state)
{
    return ng_id_is_set(state->parent) ? ng_merge_translate_id(merge, state->parent) : (ng_id){0};
}

bool ng_merge_translate(ng_merge *merge, ng_prop *state)
{
    if (ng_brush_merge_has(&merge->brushes, state))
        return ng_brush_merge_translate(&merge->brushes, state, NG_SIDE_PAST);
    const ng_prop old = *state;
    *state = ng_without_attachment(merge->maps.blobs, old);
    if (!translate(merge, decision_for(merge, old.id), state, NG_KEEP_OURS))
        return false;
    ng_copy_attachment(merge->maps.blobs, &old, new_parent_of(merge, &old), state);
    return true;
}

bool ng_merge_translate_change(ng_merge *merge, ng_change *change)
{
    // A state of NG_NO_KIND does not say what it is of, so the other goes first.
    const bool is_creation = change->before.kind == NG_NO_KIND;
    return ng_merge_translate(merge, is_creation ? &change->after : &change->before) &&
           ng_merge_translate(merge, is_creation ? &change->before : &change->after);
}

ng_id ng_merge_translate_id(ng_merge *merge, ng_id id)
{
    ng_prop state = ng_level_original_or_none(merge->maps.from, id);
    if (ng_brush_merge_has(&merge->brushes, &state))
        return ng_brush_merge_find_id(&merge->brushes, id);
    return translate(merge, decision_for(merge, id), &state, NG_KEEP_OURS) ? state.id : (ng_id){0};
}

static void take_changed_parts(const ng_merge *merge, ng_prop *prop, decision made)
{
    const ng_prop *mapped = &made.entry->prop;
    prop->pose.position = (made.changed & POSITION) != 0 ? mapped->pose.position : prop->pose.position;
    prop->pose.rotation = (made.changed & ROTATION) != 0 ? mapped->pose.rotation : prop->pose.rotation;
    prop->pose.growth = (made.changed & SCALE) != 0 ? mapped->pose.growth : prop->pose.growth;
    prop->travel = (made.changed & TRAVEL) != 0 ? mapped->travel : prop->travel;
    prop->data =
        (made.changed & KEYS) != 0 && ng_data_is_pose(&merge->maps, prop) ? mapped->data : prop->data;
}

/// Whether the new map's prop comes back though it was deleted here.
static bool overrides_deletion(decision made)
{
    return made.is_revived || (made.changed & (KIND | POSITION)) != 0;
}

/// To all but the brushes and their entities.
static ng_prop_list apply_to_props(ng_merge *merge, ng_props props)
{
    const ng_level *to = merge->maps.to;
    ng_prop_list merged = {0};
    bool *is_present = ng_alloc(to->initial_props.count, sizeof(bool));
    for (size_t i = 0; i < props.count; i++) {
        ng_prop prop = ng_without_attachment(merge->maps.blobs, props.items[i]);
        const decision made = decision_for(merge, prop.id);
        if (ng_prop_is_of_brushes(&prop) || made.outcome == REMOVED ||
            !translate(merge, made, &prop, NG_TAKE_MAPS))
            continue;
        if (made.outcome == IN_MAP) {
            take_changed_parts(merge, &prop, made);
            is_present[prop.id.serial - 1] = true;
        }
        NG_PUSH(merged, prop);
    }
    for (uint32_t i = 0; i < to->initial_props.count; i++) {
        const decision *made = ng_table_find(&merge->by_new_serial, i + 1);
        if (!is_present[i] && (made == NULL || overrides_deletion(*made)))
            NG_PUSH(merged, to->initial_props.items[i]);
    }
    free(is_present);
    return merged;
}

/// Whether the new map gives the prop a parent that it has never had here, or takes away one that it always
/// has.
static bool has_new_parent(ng_merge *merge, ng_id id, decision made)
{
    const ng_tracked_prop *tracked = ng_table_find(&merge->timeline.tracked_props, ng_id_key(id));
    if (made.outcome != IN_MAP || merge->maps.mode == NG_MERGE_UNEDITED)
        return made.outcome == IN_MAP;
    NG_EACH (const ng_prop, state, ng_tracked_states(&merge->timeline, tracked))
        if (ng_id_equal(new_parent_of(merge, state), made.entry->prop.parent))
            return false;
    return true;
}

/// No child follows what a map editor has done to its parent, since it did not do so there either.
static void merge_attachments(ng_merge *merge, ng_props old, ng_prop_list *merged)
{
    if (!ng_has_children(old) && !ng_has_children((ng_props){merged->items, .count = merged->count}))
        return;
    ng_table sources = NG_TABLE_OF(const ng_prop *); // by new id
    NG_EACH (const ng_prop, prop, old)
        if (!ng_prop_is_of_brushes(prop))
            *(const ng_prop **)ng_table_put(&sources, ng_id_key(ng_merge_translate_id(merge, prop->id))) =
                prop;
    NG_EACH (ng_prop, prop, *merged) {
        const ng_prop *const *found = ng_table_find(&sources, ng_id_key(prop->id));
        if (found == NULL)
            continue;
        const bool is_maps = has_new_parent(merge, (*found)->id, decision_for(merge, (*found)->id));
        const ng_prop *model = is_maps ? &merge->maps.to->initial_props.items[prop->id.serial - 1] : *found;
        ng_copy_attachment(merge->maps.blobs, model, is_maps ? model->parent : new_parent_of(merge, model),
                           prop);
    }
    ng_table_free(&sources);
    ng_attach_in_place(merge->maps.to, merge->maps.blobs, merged);
}

static ng_prop_list apply(ng_merge *merge, ng_props props, ng_merge_side side)
{
    ng_prop_list merged = apply_to_props(merge, props);
    ng_table rows = ng_brush_rows_merge(&merge->brushes, props, side);
    for (size_t i = 0; i < rows.count; i++)
        NG_PUSH(merged, *(const ng_prop *)ng_table_at(&rows, i));
    ng_table_free(&rows);
    return merged;
}

ng_prop_list ng_merge_apply(ng_merge *merge, ng_props props)
{
    ng_prop_list merged = apply(merge, props, NG_SIDE_MERGED);
    merge_attachments(merge, props, &merged);
    return merged;
}

ng_prop_list ng_merge_apply_ours(ng_merge *merge, ng_props live, const ng_conflicts *conflicts)
{
    const ng_prop_list merged = apply(merge, live, NG_SIDE_OURS);
    ng_prop_list ours = ng_conflicts_restore(conflicts, &merged);
    merge_attachments(merge, live, &ours);
    free(merged.items);
    return ours;
}

bool ng_merge_is_authors(const ng_merge *merge, const ng_prop *prop)
{
    const ng_level *to = merge->maps.to;
    return prop->id.creator == 0 && prop->id.serial <= to->initial_props.count &&
           ng_point_equal(prop->pose.position, to->initial_props.items[prop->id.serial - 1].pose.position) &&
           !ng_entity_is_exported(&merge->maps.new_map, prop->entity);
}

ng_text ng_merge_carried_entities(const ng_merge *merge)
{
    return ng_buffer_text(&merge->carrier.text);
}

uint32_t ng_merge_host_serial(const ng_merge *merge)
{
    return merge->brushes.host_serial;
}

/// The parts in which a prop differs from the old map's; all of them if it was placed or deleted here.
static unsigned changed_here(const ng_merge *merge, const ng_prop *now)
{
    return now->kind != NG_NO_KIND && ng_is_old_initial_prop(&merge->maps, now->id)
               ? differing_parts(now, &merge->maps.old_props.items[now->id.serial - 1])
               : EVERY_PART;
}

static void count_in_map(const ng_merge *merge, const ng_prop *now, decision made, ng_merge_counts *counts)
{
    const bool is_own = !is_exported(merge, now);
    const unsigned edited = changed_here(merge, now);
    const unsigned as_old_map =
        is_own ? changed_here(merge, &(ng_prop){now->id, made.entry->prop.kind, .pose = made.entry->prop.pose,
                                                .data = made.entry->prop.data})
               : EVERY_PART;
    const bool is_from_export = (as_old_map & ~made.changed) != 0 || made.keys.is_from_export;
    if (now->kind == NG_NO_KIND) {
        counts->dropped += overrides_deletion(made);
        counts->outdated += !overrides_deletion(made) && is_from_export;
        return;
    }
    ng_prop merged = made.entry->prop;
    merged.data = ng_key_merge_data(&made.keys, &merge->maps, now, &merged, NG_KEEP_OURS);
    const unsigned differing = (differing_parts(now, &merged) & ~(unsigned)KEYS) |
                               (merged.data != made.entry->prop.data ? KEYS : 0U);
    const bool is_kept = (edited & ~made.changed) != 0;
    counts->kept += is_kept;
    counts->in_map += is_kept && is_from_export;
    counts->outdated += is_from_export && (differing & ~made.changed) != 0;
    counts->dropped += is_own && (edited & differing & made.changed) != 0;
    counts->followed += !is_own && (differing & made.changed) != 0;
}

ng_merge_counts ng_merge_count(const ng_merge *merge)
{
    ng_merge_counts counts = {0};
    ng_conflicts of_brushes = {0};
    ng_list_brush_conflicts(&merge->brushes, &merge->brush_rows, &of_brushes, &counts);
    ng_conflicts_free(&of_brushes);
    bool has_exports = false;
    NG_EACH (const ng_merge_entry, entry, merge->maps.entries)
        has_exports = has_exports || entry->is_new_export;
    for (size_t i = 0; i < merge->timeline.tracked_props.count; i++) {
        const ng_tracked_prop *tracked = ng_table_at(&merge->timeline.tracked_props, i);
        const ng_prop *now = &tracked->now;
        const decision made = decision_for(merge, now->id);
        const bool is_kept = made.outcome == NOT_IN_MAP && now->kind != NG_NO_KIND;
        if (made.outcome == IN_MAP)
            count_in_map(merge, now, made, &counts);
        counts.kept += is_kept;
        counts.unmapped += is_kept && has_exports && !merge->timeline.is_export;
        counts.followed += made.outcome == PLAIN_BRUSHES;
        counts.removed += made.outcome == REMOVED && is_exported(merge, now);
        counts.dropped += made.outcome == REMOVED && !is_exported(merge, now) &&
                          (changed_here(merge, now) != 0 || tracked->base.kind == NG_NO_KIND);
    }
    return counts;
}

/// The parts of a live prop that have been changed here since the new map's author took it.
static unsigned edited_parts(const ng_merge *merge, const ng_tracked_prop *tracked, decision made)
{
    if (made.entry != NULL && made.entry->is_new_export)
        return differing_parts(&tracked->now, &made.entry->exported);
    if (ng_is_old_initial_prop(&merge->maps, tracked->now.id))
        return changed_here(merge, &tracked->now);
    const ng_props states = ng_tracked_states(&merge->timeline, tracked);
    return differing_parts(&tracked->now, &states.items[states.count - 1]);
}

static void add_part_conflicts(const ng_conflict_site *site, const ng_level *level, unsigned parts,
                               const ng_prop *ours, const ng_prop *theirs)
{
    if ((parts & KIND) != 0)
        ng_conflict_add(site, "class", (ng_text){0}, ng_text_of(ng_prop_kind(level, ours)->name.text),
                        ng_text_of(ng_prop_kind(level, theirs)->name.text));
    if ((parts & POSITION) != 0)
        ng_conflict_add_numbers(site, "position", ng_point_vector(ours->pose.position),
                                ng_point_vector(theirs->pose.position), 3);
    if ((parts & ROTATION) != 0)
        ng_conflict_add_numbers(site, "rotation", ng_rotation_angles(ours->pose.rotation),
                                ng_rotation_angles(theirs->pose.rotation), 3);
    if ((parts & SCALE) != 0)
        ng_conflict_add_numbers(site, "scale", ng_growth_scale(ours->pose.growth),
                                ng_growth_scale(theirs->pose.growth), 3);
    if ((parts & TRAVEL) != 0)
        ng_conflict_add_numbers(site, "travel", ng_dv(ng_control_travel(level, ours), 0, 0),
                                ng_dv(ng_control_travel(level, theirs), 0, 0), 1);
    if ((parts & KEYS) != 0 && ng_prop_kind(level, ours)->skeleton != NULL)
        ng_conflict_add(site, "bones", (ng_text){0}, ng_text_of(ours->data != 0 ? "a pose" : "the rest pose"),
                        ng_text_of(theirs->data != 0 ? "another pose" : "the rest pose"));
}

static void list_conflicts_in_map(ng_merge *merge, const ng_tracked_prop *tracked, decision made,
                                  ng_conflict_site site)
{
    const ng_prop *mapped = &made.entry->prop;
    const unsigned lost =
        edited_parts(merge, tracked, made) & made.changed & differing_parts(&tracked->now, mapped);
    made.changed &= ~lost;
    translate(merge, made, &site.restored, NG_KEEP_OURS);
    take_changed_parts(merge, &site.restored, made);
    add_part_conflicts(&site, merge->maps.to, lost, &tracked->now, mapped);
    ng_key_merge_conflicts(&made.keys, &merge->maps, &tracked->now, mapped, &site);
}

static void list_conflicts(ng_merge *merge, const ng_tracked_prop *tracked, ng_conflicts *conflicts)
{
    const decision made = decision_for(merge, tracked->now.id);
    const bool is_there = tracked->now.kind != NG_NO_KIND;
    if (made.outcome == NOT_IN_MAP || (!is_there && (made.outcome != IN_MAP || !overrides_deletion(made))))
        return;
    const ng_prop *shown = is_there ? &tracked->now : &made.entry->prop;
    ng_conflict_site site = {conflicts, tracked->now.id, ng_prop_kind(merge->maps.to, shown)->name,
                             shown->pose.position, tracked->now};
    if (!is_there) {
        site.restored.id = shown->id;
        ng_conflict_add_removal(&site, true);
    } else if (made.outcome == IN_MAP) {
        list_conflicts_in_map(merge, tracked, made, site);
    } else if (edited_parts(merge, tracked, made) != 0) {
        translate(merge, (decision){.outcome = NOT_IN_MAP}, &site.restored, NG_KEEP_OURS);
        ng_conflict_add_removal(&site, false);
    }
}

void ng_merge_list_conflicts(ng_merge *merge, ng_conflicts *conflicts)
{
    for (size_t i = 0; i < merge->timeline.tracked_props.count; i++)
        list_conflicts(merge, ng_table_at(&merge->timeline.tracked_props, i), conflicts);
    ng_list_brush_conflicts(&merge->brushes, &merge->brush_rows, conflicts, &(ng_merge_counts){0});
}
