#include "server/store/carry_over.h"

#include "server/merge/merge.h"
#include "server/merge/walls.h"
#include "server/store/authors.h"
#include "server/store/tables/checkpoints.h"
#include "server/store/tables/history_rows.h"
#include "server/store/tables/world_rows.h"
#include "shared/map/compile/source.h"
#include "shared/os/logging.h"
#include "shared/sim/events/selection.h"

#include <time.h>

#define MOST_LISTED 200

typedef NG_ARRAY(ng_id) id_list;

static ng_props view_of(const ng_prop_list *props)
{
    return (ng_props){props->items, .count = props->count};
}

/// Returns the props that it has written, in order of id.
static ng_prop_list replace_props(ng_prop_rows rows, ng_merge *merge, int64_t checkpoint,
                                  const ng_prop_list *old)
{
    ng_prop_list props = ng_merge_apply(merge, view_of(old));
    NG_SORT(props, ng_id_compare);
    if (props.count > NG_MAX_PROPS)
        ng_database_refuse(rows.db, "with the new map's, it would have more than the limit of %u props",
                           NG_MAX_PROPS);
    ng_prop_rows_replace(rows, checkpoint, &props);
    return props;
}

static void carry_checkpoints(ng_prop_rows rows, ng_merge *merge)
{
    ng_checkpoints checkpoints = {0};
    ng_checkpoints_list(rows.db, &checkpoints);
    NG_EACH (const ng_checkpoint, checkpoint, checkpoints) {
        ng_prop_list old = {0};
        if (ng_prop_rows_read(rows, checkpoint->id, &old))
            free(replace_props(rows, merge, checkpoint->id, &old).items);
        free(old.items);
    }
    free(checkpoints.items);
}

/// Appends the old ids that they mention.
static void carry_undo_steps(ng_prop_rows rows, ng_merge *merge, id_list *ids)
{
    ng_saved_histories histories = {0};
    size_t kept = 0;
    ng_history_rows_read(rows, &histories);
    NG_EACH (ng_saved_change, saved, histories.changes) {
        NG_PUSH(*ids, saved->change.after.id);
        if (ng_database_is_ok(rows.db) && ng_merge_translate_change(merge, &saved->change))
            histories.changes.items[kept++] = *saved;
    }
    histories.changes.count = kept;
    ng_history_rows_replace(rows, &histories);
    ng_saved_histories_free(&histories);
}

/// As the host's edits, so that the log still leads up to the live props.
static void log_changes_of_map(ng_merge *merge, const ng_level *to, const ng_prop_list *old,
                               const ng_prop_list *live, ng_edits *edits)
{
    const int64_t now = time(NULL);
    ng_table changes = NG_TABLE_OF(ng_change);
    NG_EACH (const ng_prop, prop, *old) {
        ng_prop before = *prop;
        if (ng_merge_translate(merge, &before))
            *(ng_change *)ng_table_put(&changes, ng_id_key(before.id)) =
                (ng_change){before, ng_level_original_or_none(to, before.id)};
    }
    NG_EACH (const ng_prop, prop, *live) {
        ng_change *change = ng_table_put(&changes, ng_id_key(prop->id));
        *change = (ng_change){ng_id_is_set(change->before.id) ? change->before
                                                              : ng_level_original_or_none(to, prop->id),
                              *prop};
    }
    const size_t first = edits->count;
    for (size_t i = 0; i < changes.count; i++) {
        const ng_change *change = ng_table_at(&changes, i);
        if (!ng_prop_equal(&change->before, &change->after))
            NG_PUSH(*edits, (ng_edit){now, 0, *change, edits->count > first});
    }
    ng_table_free(&changes);
}

static ng_edits translate_edits(ng_database *db, ng_merge *merge, const ng_edits *newest_first)
{
    ng_edits edits = {0};
    for (size_t i = newest_first->count; i-- > 0;) {
        ng_edit edit = newest_first->items[i];
        if (ng_merge_translate_change(merge, &edit.change))
            NG_PUSH(edits, edit);
        else if (edit.player != 0)
            ng_prop_rows_note_lost_edits(db, edit.player, edit.time);
    }
    return edits;
}

/// The map's own entities are its author's concern, for as long as they stand where it has them.
static ng_prop_list list_in_walls(const ng_merge *merge, const ng_carry_over_desc *desc, ng_props old,
                                  ng_props live)
{
    ng_world *from = ng_world_of_brushes(desc->from, old);
    ng_world *to = ng_world_of_brushes(desc->to, live);
    ng_prop_list found = {0};
    NG_EACH (const ng_prop, prop, live)
        if (!ng_prop_is_of_brushes(prop) && !ng_merge_is_authors(merge, prop) &&
            ng_prop_is_in_new_wall(from, to, live.blobs, prop))
            NG_PUSH(found, *prop);
    ng_world_destroy(from);
    ng_world_destroy(to);
    return found;
}

bool ng_world_is_edited(ng_database *db)
{
    return ng_database_number(db, "SELECT last_turn FROM counters", 0) != 0;
}

static ng_merge_mode mode_of(ng_database *db, const ng_carry_over_desc *desc)
{
    if (!ng_world_is_edited(db))
        return NG_MERGE_UNEDITED;
    return desc->reloaded != NULL ? NG_MERGE_RELOAD : NG_MERGE_CARRY_OVER;
}

/// A log of format 1 lacks the host's restores and reverts. Each is put just after the edit that it undid.
static ng_merge *start_merge(ng_prop_rows rows, const ng_carry_over_desc *desc, const ng_prop_list *props,
                             const ng_edits *edits)
{
    const ng_last_merge last = ng_world_rows_read_last_merge(rows.db);
    size_t since_old_map = 0;
    NG_ARRAY(ng_change) log = {0};
    bool *continues = ng_alloc(2 * edits->count + 1, sizeof(bool));
    ng_table later_states = NG_TABLE_OF(ng_prop);
    ng_table is_placed = NG_TABLE_OF(bool);
    NG_EACH (const ng_prop, prop, *props)
        *(ng_prop *)ng_table_put(&later_states, ng_id_key(prop->id)) = *prop;
    NG_EACH (const ng_edit, edit, *edits) {
        const ng_prop *after = &edit->change.after;
        ng_prop *later = ng_table_put(&later_states, ng_id_key(after->id));
        *later = ng_id_is_set(later->id) ? *later : ng_level_original_or_none(desc->from, after->id);
        if (!ng_prop_equal(later, after))
            NG_PUSH(log, (ng_change){*after, *later});
        continues[log.count] = edit->continues;
        NG_PUSH(log, edit->change);
        since_old_map = (size_t)(edit - edits->items) < last.later_edits ? log.count : since_old_map;
        *later = edit->change.before;
        *(bool *)ng_table_put(&is_placed, ng_id_key(after->id)) =
            edit->player != 0 && later->kind == NG_NO_KIND;
    }
    ng_merge *merge = ng_merge_create(&(ng_merge_desc){
        desc->from, desc->to, desc->claim, mode_of(rows.db, desc), view_of(props),
        (ng_edit_log){log.items, log.count, is_placed, log.count - since_old_map, continues},
        (uint32_t)ng_database_number(rows.db, "SELECT host_serial FROM counters", 0), rows.blobs});
    ng_table_free(&later_states);
    ng_table_free(&is_placed);
    free(log.items);
    free(continues);
    free(last.map);
    return merge;
}

/// Returns the live props. `ids` is as for carry_undo_steps().
static ng_prop_list rewrite(ng_prop_rows rows, ng_merge *merge, const ng_prop_list *old,
                            const ng_edits *old_edits, id_list *ids)
{
    const ng_prop_list live = replace_props(rows, merge, NG_LIVE_PROPS, old);
    ng_edits edits = translate_edits(rows.db, merge, old_edits);
    if (ng_world_is_edited(rows.db))
        log_changes_of_map(merge, rows.level, old, &live, &edits);
    ng_prop_rows_replace_edits(rows, &edits);
    free(edits.items);
    carry_checkpoints(rows, merge);
    carry_undo_steps(rows, merge, ids);
    return live;
}

static void keep_conflicts(ng_prop_rows rows, ng_merge *merge, const ng_prop_list *old, const ng_edits *edits,
                           ng_carried *carried)
{
    ng_merge_list_conflicts(merge, &carried->conflicts);
    if (carried->conflicts.count == 0)
        return;
    ng_conflicts_find_authors(&carried->conflicts, rows, edits);
    const ng_prop_list ours = ng_merge_apply_ours(merge, view_of(old), &carried->conflicts);
    ng_checkpoints_make_for_reload(rows, &ours, time(NULL), &carried->checkpoint);
    free(ours.items);
}

static void add_originals(const ng_level *level, uint32_t creator, size_t count, id_list *ids)
{
    for (ng_id id = {creator, 1}; id.serial <= count; id.serial++)
        if (ng_level_original(level, id) != NULL)
            NG_PUSH(*ids, id);
}

/// For all that a player can name: `ids`, the live props and the originals.
static ng_renumbering renumber(ng_merge *merge, const ng_level *from, const ng_prop_list *old, id_list *ids)
{
    NG_EACH (const ng_prop, prop, *old)
        NG_PUSH(*ids, prop->id);
    add_originals(from, NG_MAP_CREATOR, from->keys.map_entity_count, ids);
    add_originals(from, NG_BRUSH_CREATOR, from->map_solid_count, ids);
    NG_SORT(*ids, ng_id_compare);
    ng_renumbering renumbering = {0};
    NG_EACH (const ng_id, id, *ids) {
        if (id > ids->items && ng_id_equal(id[-1], *id))
            continue;
        const ng_id translated = ng_merge_translate_id(merge, *id);
        ng_renumbering_add(&renumbering, *id, ng_id_is_set(translated) ? translated : NG_GONE_ID);
    }
    return renumbering;
}

static ng_carried merge_rows(ng_prop_rows rows, const ng_carry_over_desc *desc, const ng_prop_list *old,
                             const ng_edits *edits)
{
    id_list ids = {0};
    ng_merge *merge = start_merge(rows, desc, old, edits);
    const ng_prop_list live = rewrite(rows, merge, old, edits, &ids);
    ng_carried carried = {.counts = ng_merge_count(merge)};
    if (desc->reloaded != NULL) {
        keep_conflicts(rows, merge, old, edits, &carried);
        carried.renumbering = renumber(merge, desc->from, old, &ids);
    }
    ng_level_set_carried_entities(desc->to, ng_merge_carried_entities(merge));
    ng_database_number(rows.db, "UPDATE counters SET host_serial = ?, commit_id = random()",
                       ng_merge_host_serial(merge));
    carried.in_walls = list_in_walls(merge, desc, (ng_props){old->items, old->count, rows.blobs},
                                     (ng_props){live.items, live.count, rows.blobs});
    ng_merge_destroy(merge);
    free(live.items);
    free(ids.items);
    return carried;
}

ng_carried ng_carry_over(ng_database *db, const ng_carry_over_desc *desc)
{
    ng_blobs blobs = {0};
    const ng_prop_rows rows = {db, desc->to, &blobs};
    ng_carried carried = {0};
    ng_prop_list old = {0};
    ng_edits edits = {0};
    if (ng_prop_rows_read(rows, NG_LIVE_PROPS, &old) &&
        ng_prop_rows_read_edits(rows, NG_EVERY_PLAYER, 0, &edits)) {
        carried = merge_rows(rows, desc, &old, &edits);
        ng_world_rows_write_level(db, desc->to);
        ng_world_rows_note_merge(db, desc->reloaded, desc->flag_hash);
    }
    free(old.items);
    free(edits.items);
    ng_blobs_free(&blobs);
    return carried;
}

void ng_carried_free(ng_carried *carried)
{
    free(carried->in_walls.items);
    ng_conflicts_free(&carried->conflicts);
    free(carried->renumbering.items);
    *carried = (ng_carried){0};
}

static void log_conflicts(const ng_conflicts *conflicts, FILE *log)
{
    for (size_t i = 0; i < conflicts->count && i < MOST_LISTED; i++) {
        char *text = ng_conflict_describe(&conflicts->items[i]);
        ng_log_line(log, NG_WARNING, "conflict: %s", text);
        free(text);
    }
    if (conflicts->count > MOST_LISTED)
        ng_log_line(log, NG_WARNING, "and %zu more conflicts", conflicts->count - MOST_LISTED);
}

static void log_in_walls(const ng_prop_list *props, const ng_level *level, const char *map, FILE *log)
{
    for (size_t i = 0; i < props->count && i < MOST_LISTED; i++) {
        const ng_prop *prop = &props->items[i];
        ng_buffer place = {0};
        ng_buffer_add_numbers(&place, ng_point_vector(prop->pose.position).axis, 3, 2);
        ng_log_line(log, NG_WARNING, "the %s at %s is inside a new wall of %s",
                    ng_quote(ng_prop_kind(level, prop)->name.text).text, place.items, map);
        free(place.items);
    }
    if (props->count > MOST_LISTED)
        ng_log_line(log, NG_WARNING, "and so are %zu more props", props->count - MOST_LISTED);
}

static void log_brushes(const ng_brush_counts *n, const char *map, FILE *log)
{
    if (n->kept + n->dropped > 0)
        ng_log_line(
            log, n->dropped > 0 ? NG_WARNING : NG_INFO,
            "kept the edits of %zu brush%s, of which %s had %zu already; it has replaced those of %zu",
            n->kept, n->kept == 1 ? "" : "es", map, n->in_map, n->dropped);
    if (n->removed > 0)
        ng_log_line(log, NG_WARNING, "%s has lost %zu exported brush%s, and the map wins", map, n->removed,
                    n->removed == 1 ? "" : "es");
}

void ng_carried_log(const ng_carried *carried, const ng_level *level, const char *map, const char *copy,
                    FILE *log)
{
    const ng_merge_counts *n = &carried->counts;
    ng_log_line(log, n->dropped > 0 ? NG_WARNING : NG_INFO,
                "carried %zu props and edits over to %s, which had %zu of them already; dropped %zu "
                "edits to entities that it has moved, turned or removed; %zu of its props have been "
                "changed or deleted here since, and stay so%s%s",
                n->kept, map, n->in_map, n->dropped, n->outdated,
                copy != NULL ? ". The world as it was is in " : "", copy != NULL ? copy : "");
    if (n->followed > 0)
        ng_log_line(log, NG_INFO, "%s has %zu prop%s moved or reshaped since an export, and the map wins",
                    map, n->followed, ng_plural(n->followed));
    if (n->removed > 0)
        ng_log_line(log, NG_WARNING, "%s has lost %zu exported prop%s, and the map wins", map, n->removed,
                    ng_plural(n->removed));
    if (n->unmapped > 0)
        ng_log_line(log, NG_WARNING, "kept %zu prop%s that %s lacks; delete here any that you deleted there",
                    n->unmapped, ng_plural(n->unmapped), map);
    log_brushes(&n->brushes, map, log);
    log_in_walls(&carried->in_walls, level, map, log);
    log_conflicts(&carried->conflicts, log);
}
