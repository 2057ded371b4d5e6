#include "server/store/carry_over.h"

#include "server/merge/walls.h"
#include "server/store/tables/checkpoints.h"
#include "server/store/tables/history_rows.h"
#include "shared/map/compile/source.h"
#include "shared/os/logging.h"

#include <time.h>

#define MOST_LISTED 200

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

static void carry_undo_steps(ng_prop_rows rows, ng_merge *merge)
{
    ng_saved_histories histories = {0};
    size_t kept = 0;
    if (ng_history_rows_read(rows, &histories))
        NG_EACH (ng_saved_change, saved, histories.changes)
            if (ng_merge_translate_change(merge, &saved->change))
                histories.changes.items[kept++] = *saved;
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
    for (size_t i = 0; i < changes.count; i++) {
        const ng_change *change = ng_table_at(&changes, i);
        if (!ng_prop_equal(&change->before, &change->after))
            NG_PUSH(*edits, (ng_edit){now, 0, *change});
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
static ng_prop_list list_in_walls(const ng_merge *merge, const ng_level *from, const ng_level *to,
                                  const ng_prop_list *live)
{
    ng_prop_list found = {0};
    NG_EACH (const ng_prop, prop, *live)
        if (!ng_prop_is_of_brushes(prop) && !ng_merge_is_authors(merge, prop) &&
            ng_prop_is_in_new_wall(from, to, prop))
            NG_PUSH(found, *prop);
    return found;
}

/// A log of format 1 lacks the host's restores and reverts. Each is put just after the edit that it undid.
static ng_merge *start_merge(const ng_level *from, const ng_level *to, ng_blobs *blobs, ng_export_claim claim,
                             const ng_prop_list *props, const ng_edits *edits, bool is_edited)
{
    NG_ARRAY(ng_change) log = {0};
    ng_table later_states = NG_TABLE_OF(ng_prop);
    ng_table is_placed = NG_TABLE_OF(bool);
    NG_EACH (const ng_prop, prop, *props)
        *(ng_prop *)ng_table_put(&later_states, ng_id_key(prop->id)) = *prop;
    NG_EACH (const ng_edit, edit, *edits) {
        const ng_prop *after = &edit->change.after;
        ng_prop *later = ng_table_put(&later_states, ng_id_key(after->id));
        *later = ng_id_is_set(later->id) ? *later : ng_level_original_or_none(from, after->id);
        if (!ng_prop_equal(later, after))
            NG_PUSH(log, (ng_change){*after, *later});
        NG_PUSH(log, edit->change);
        *later = edit->change.before;
        *(bool *)ng_table_put(&is_placed, ng_id_key(after->id)) =
            edit->player != 0 && later->kind == NG_NO_KIND;
    }
    ng_merge *merge = ng_merge_create(from, to, claim, view_of(props),
                                      (ng_edit_log){log.items, log.count, is_placed}, is_edited, blobs);
    ng_table_free(&later_states);
    ng_table_free(&is_placed);
    free(log.items);
    return merge;
}

/// Returns the live props.
static ng_prop_list rewrite(ng_prop_rows rows, ng_merge *merge, const ng_prop_list *old,
                            const ng_edits *old_edits, bool is_edited)
{
    const ng_prop_list live = replace_props(rows, merge, NG_LIVE_PROPS, old);
    ng_edits edits = translate_edits(rows.db, merge, old_edits);
    if (is_edited)
        log_changes_of_map(merge, rows.level, old, &live, &edits);
    ng_prop_rows_replace_edits(rows, &edits);
    free(edits.items);
    carry_checkpoints(rows, merge);
    carry_undo_steps(rows, merge);
    ng_database_number(rows.db, "UPDATE counters SET host_serial = host_serial + ?, commit_id = random()",
                       (int64_t)rows.level->initial_props.count);
    return live;
}

ng_carried ng_carry_over(ng_database *db, const ng_level *from, ng_level *to, ng_export_claim claim,
                         bool is_edited)
{
    ng_blobs blobs = {0};
    const ng_prop_rows rows = {db, to, &blobs};
    ng_carried carried = {0};
    ng_prop_list old = {0};
    ng_edits edits = {0};
    if (ng_prop_rows_read(rows, NG_LIVE_PROPS, &old) &&
        ng_prop_rows_read_edits(rows, NG_EVERY_PLAYER, 0, &edits)) {
        ng_merge *merge = start_merge(from, to, &blobs, claim, &old, &edits, is_edited);
        const ng_prop_list live = rewrite(rows, merge, &old, &edits, is_edited);
        carried = (ng_carried){ng_merge_count(merge), list_in_walls(merge, from, to, &live)};
        free(live.items);
        ng_level_set_carried_entities(to, ng_merge_carried_entities(merge));
        ng_merge_destroy(merge);
    }
    free(old.items);
    free(edits.items);
    ng_blobs_free(&blobs);
    return carried;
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

void ng_carried_log(const ng_carried *carried, const ng_level *level, const char *map, const char *copy,
                    FILE *log)
{
    const ng_merge_counts *n = &carried->counts;
    ng_log_line(log, n->dropped > 0 ? NG_WARNING : NG_INFO,
                "carried %zu props and edits over to %s, which had %zu of them already; dropped %zu "
                "edits to entities that it has moved, turned or removed; %zu of its props have been "
                "changed or deleted here since, and stay so. The world as it was is in %s",
                n->kept, map, n->in_map, n->dropped, n->outdated, copy);
    if (n->followed > 0)
        ng_log_line(log, NG_INFO, "%s has %zu prop%s moved or reshaped since an export, and the map wins",
                    map, n->followed, ng_plural(n->followed));
    if (n->removed > 0)
        ng_log_line(log, NG_WARNING, "%s has lost %zu exported prop%s, and the map wins", map, n->removed,
                    ng_plural(n->removed));
    if (n->unmapped > 0)
        ng_log_line(log, NG_WARNING, "kept %zu prop%s that %s lacks; delete here any that you deleted there",
                    n->unmapped, ng_plural(n->unmapped), map);
    log_in_walls(&carried->in_walls, level, map, log);
}
