#include "server/merge/brush_conflicts.h"

#include "server/merge/brush_rows.h"
#include "server/merge/brushes/verdicts.h"
#include "shared/sim/keys/entity_list.h"

typedef struct lister {
    const ng_brush_merge *merge;
    const ng_table *rows;
    ng_conflicts *conflicts;
    ng_merge_counts *counts;
    ng_table lost_entities; // the old ids of those with a conflict that stands for their brushes'
} lister;

static ng_prop merged_state(const lister *l, const ng_tracked_brush *tracked)
{
    return ng_brush_rows_get(l->rows, l->merge->maps->to, ng_brush_merge_find_id(l->merge, tracked->id));
}

static bool is_edited(const lister *l, const ng_tracked_brush *tracked)
{
    const ng_prop *now = ng_tracked_now(tracked);
    return now->kind != NG_NO_KIND && !ng_prop_is_original(l->merge->maps->from, now);
}

static bool has_come_back(const lister *l, const ng_tracked_brush *tracked)
{
    const ng_prop merged = merged_state(l, tracked);
    return !ng_prop_exists(ng_tracked_now(tracked)) && ng_prop_exists(&merged);
}

/// Also if the new level cannot hold it, or it is an entity that has lost all its brushes.
static bool has_gone_with_edit(const lister *l, const ng_tracked_brush *tracked)
{
    if (tracked->is_removed)
        return ng_id_is_set(tracked->lost_edit);
    const ng_prop merged = merged_state(l, tracked);
    return tracked->match == 0 && ng_prop_exists(ng_tracked_now(tracked)) && is_edited(l, tracked) &&
           !ng_prop_exists(&merged);
}

/// It goes by the last state in which it was there.
static ng_conflict_site site_of(const lister *l, const ng_tracked_brush *tracked)
{
    const ng_merge_maps *maps = l->merge->maps;
    const ng_brush_state *last = tracked->states;
    while (!ng_prop_exists(&last->prop))
        last++;
    const ng_text what =
        tracked->is_entity ? ng_prop_class(maps->from, maps->blobs, &last->prop) : ng_text_of("brush");
    return (ng_conflict_site){l->conflicts,
                              ng_id_is_set(tracked->lost_edit) ? tracked->lost_edit : tracked->id,
                              ng_name_from(what), .where = last->prop.pose.position};
}

/// Returns whether there is one.
static bool add_removal(const lister *l, const ng_tracked_brush *tracked)
{
    if (!has_come_back(l, tracked) && !has_gone_with_edit(l, tracked))
        return false;
    const ng_conflict_site site = site_of(l, tracked);
    ng_conflict_add_removal(&site, has_come_back(l, tracked));
    return true;
}

static void add_move(const ng_conflict_site *site, const ng_prop *ours, const ng_prop *theirs)
{
    ng_conflict_add_numbers(site, "position", ng_point_vector(ours->pose.position),
                            ng_point_vector(theirs->pose.position), 3);
}

static void add_entity_conflicts(lister *l, const ng_tracked_brush *entity)
{
    const ng_prop *now = ng_tracked_now(entity);
    const ng_entity_merge *paired = ng_table_find(&l->merge->entities, entity->match);
    if (add_removal(l, entity))
        ng_table_put(&l->lost_entities, ng_id_key(entity->id));
    if (paired == NULL || !ng_prop_exists(now))
        return;
    const ng_conflict_site site = site_of(l, entity);
    if (paired->is_replaced && !ng_pose_equal(now->pose, paired->base)) {
        add_move(&site, now, paired->in_map);
        ng_table_put(&l->lost_entities, ng_id_key(entity->id));
    }
    ng_key_merge_conflicts(&paired->keys, l->merge->maps, now, paired->in_map, &site);
}

static ng_text class_of(const ng_level *level, const ng_blobs *blobs, const ng_prop *entity)
{
    return entity != NULL && ng_prop_exists(entity) ? ng_prop_class(level, blobs, entity)
                                                    : ng_text_of("worldspawn");
}

static void add_parent_conflict(const lister *l, const ng_conflict_site *site, const ng_prop *now,
                                const ng_prop *solid)
{
    const ng_merge_maps *maps = l->merge->maps;
    const ng_tracked_brush *ours = ng_brush_history_find(&l->merge->history, now->parent);
    ng_conflict_add(site, "entity", (ng_text){0},
                    class_of(maps->from, maps->blobs, ours != NULL ? ng_tracked_now(ours) : NULL),
                    class_of(maps->to, maps->blobs, ng_level_original(maps->to, solid->parent)));
}

static void add_brush_conflicts(const lister *l, const ng_tracked_brush *brush)
{
    const ng_brush_history *history = &l->merge->history;
    const ng_prop *now = ng_tracked_now(brush);
    if (add_removal(l, brush) || brush->match == 0 || !ng_prop_exists(now))
        return;
    const ng_conflict_site site = site_of(l, brush);
    const ng_new_solid *solid = &history->solids[brush->match];
    const ng_brush_summary *ours = &brush->states[0].summary;
    if (ng_loses_solid(history, brush) && ours->shape == solid->summary.shape &&
        ours->textures == solid->summary.textures && ours->place != solid->summary.place)
        add_move(&site, now, solid->original);
    else if (ng_loses_solid(history, brush))
        ng_conflict_add(&site, NG_WHOLE_THING, (ng_text){0}, ng_text_of("change"), ng_text_of("change"));
    if (brush->has_new_parent && !ng_id_equal(now->parent, ng_base_parent(brush)))
        add_parent_conflict(l, &site, now, solid->original);
}

static bool is_in_lost_entity(const lister *l, const ng_tracked_brush *brush)
{
    const ng_brush_history *history = &l->merge->history;
    const ng_tracked_brush *in_map =
        brush->match != 0 ? history->entities[history->solids[brush->match].original->parent.serial] : NULL;
    const ng_prop *now = ng_tracked_now(brush);
    const ng_id entity = ng_prop_exists(now) || in_map == NULL ? now->parent : in_map->id;
    return ng_table_find(&l->lost_entities, ng_id_key(entity)) != NULL;
}

/// Whether the merged world needs no row for it.
static bool is_in_map(const lister *l, const ng_tracked_brush *tracked)
{
    return ng_table_find(l->rows, ng_id_key(ng_brush_merge_find_id(l->merge, tracked->id))) == NULL;
}

static void report_entity(lister *l, const ng_tracked_brush *entity)
{
    const size_t before = l->conflicts->count;
    add_entity_conflicts(l, entity);
    const bool is_kept = l->conflicts->count == before && is_edited(l, entity) && !entity->is_removed;
    l->counts->dropped += l->conflicts->count > before;
    l->counts->kept += is_kept;
    l->counts->in_map += is_kept && is_in_map(l, entity);
}

static void report_brush(const lister *l, const ng_tracked_brush *brush)
{
    ng_brush_counts *counts = &l->counts->brushes;
    const size_t before = l->conflicts->count;
    if (!is_in_lost_entity(l, brush))
        add_brush_conflicts(l, brush);
    const bool is_lost = l->conflicts->count > before || has_come_back(l, brush) ||
                         has_gone_with_edit(l, brush) || ng_loses_solid(&l->merge->history, brush);
    const bool is_kept = !is_lost && is_edited(l, brush) && !brush->is_removed;
    counts->dropped += is_lost;
    counts->kept += is_kept;
    counts->in_map += is_kept && is_in_map(l, brush);
    counts->removed += !is_lost && is_edited(l, brush) && brush->is_removed;
}

void ng_list_brush_conflicts(const ng_brush_merge *merge, const ng_table *rows, ng_conflicts *conflicts,
                             ng_merge_counts *counts)
{
    lister l = {merge, rows, conflicts, counts, NG_TABLE_OF(char)};
    NG_EACH_TRACKED_BRUSH(tracked, &merge->history)
    if (tracked->is_entity)
        report_entity(&l, tracked);
    NG_EACH_TRACKED_BRUSH(tracked, &merge->history)
    if (!tracked->is_entity)
        report_brush(&l, tracked);
    ng_table_free(&l.lost_entities);
}
