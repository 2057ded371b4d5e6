// A moment is given by its age: how many of the newest edits have to be taken back to reach it.
#include "server/merge/timeline.h"

#include "shared/base/hash.h"

/// The age that stands for the old map itself, which the log need not reach.
#define OLD_MAP SIZE_MAX

/// A world's props, compared with the new map's by kind, position and keys.
typedef struct comparison {
    const ng_merge_maps *maps;
    bool has_ids;        // the map gives those of the props that players placed
    ng_table surplus;    // of int32_t: how many more of them the world has than the map
    int64_t differences; // the sum of those, without their signs
    uint32_t digest;     // that an export of the world would have
} comparison;

typedef struct base_choice {
    size_t age;
    bool is_export;
    size_t newest, oldest; // of the moments that have the export's digest
} base_choice;

static void add_surplus(comparison *c, uint64_t key, int32_t amount)
{
    int32_t *surplus = ng_table_put(&c->surplus, key);
    c->differences += abs(*surplus + amount) - abs(*surplus);
    *surplus += amount;
}

/// Keys count for less than kind and position, since an editor may have changed them.
static void count(comparison *c, const ng_prop *prop, ng_id id, uint64_t keys, int32_t amount)
{
    const uint64_t place = ng_hash(ng_hash_point((uint64_t)prop->kind, prop->pose.position),
                                   c->has_ids && id.creator != 0 ? ng_id_key(id) : 0);
    add_surplus(c, place, 2 * amount);
    if (keys != 0)
        add_surplus(c, ng_hash(place, keys), amount);
}

static void count_prop(comparison *c, const ng_prop *prop, int32_t amount)
{
    if (prop->kind == NG_NO_KIND)
        return;
    const ng_id id = ng_id_in_new_map(c->maps, prop->id);
    count(c, prop, id, id.creator == 0 ? ng_old_traits(c->maps, prop).keys : 0, amount);
    c->digest += (uint32_t)amount * ng_id_digest(id);
}

static comparison compare_with_map(const ng_merge_maps *maps, bool has_ids, ng_props props)
{
    comparison c = {maps, has_ids, .surplus = NG_TABLE_OF(int32_t)};
    NG_EACH (const ng_merge_entry, entry, maps->entries)
        if (entry->is_new_export)
            count(&c, &entry->exported, entry->identity.id, 0, -1);
        else
            count(&c, &entry->prop, (ng_id){0}, entry->traits.keys, -1);
    NG_EACH (const ng_prop, prop, props)
        count_prop(&c, prop, 1);
    return c;
}

static void add_claim(ng_table *claims, ng_export_claim claim)
{
    *(uint32_t *)ng_table_put(claims, ng_hash_point(ng_id_key(claim.identity.id), claim.position)) =
        claim.identity.export_digest;
}

static void confirm_digest(const ng_merge_maps *maps, const ng_table *claims, const ng_prop *state,
                           ng_table *digests)
{
    const uint32_t *digest = ng_table_find(
        claims, ng_hash_point(ng_id_key(ng_id_in_new_map(maps, state->id)), state->pose.position));
    if (digest != NULL && state->kind != NG_NO_KIND)
        ng_table_put(digests, *digest);
}

/// Those of exports of this world. Another world has the same ids, but its props stood elsewhere.
static ng_table list_digests(const ng_merge_maps *maps, ng_props live, ng_edit_log log)
{
    ng_table claims = NG_TABLE_OF(uint32_t);
    ng_table digests = NG_TABLE_OF(char);
    NG_EACH (const ng_merge_entry, entry, maps->entries)
        if (entry->is_new_export)
            add_claim(&claims, (ng_export_claim){entry->identity, .position = entry->exported.pose.position});
    if (!maps->has_export_keys)
        add_claim(&claims, maps->claim);
    for (size_t i = 0; i < live.count; i++)
        confirm_digest(maps, &claims, &live.items[i], &digests);
    for (size_t i = 0; i < log.count; i++)
        confirm_digest(maps, &claims, &log.items[i].before, &digests);
    ng_table_free(&claims);
    return digests;
}

static ng_tracked_prop *track(ng_timeline *timeline, ng_id id)
{
    ng_tracked_prop *tracked = ng_table_put(&timeline->tracked_props, ng_id_key(id));
    if (!ng_id_is_set(tracked->now.id))
        tracked->now = tracked->base = (ng_prop){id, .kind = NG_NO_KIND};
    return tracked;
}

/// Takes every `base` back to the log's start. A moment with an export's digest beats any without; then the
/// fewest differences win, and then the latest moment.
static base_choice search_log(ng_timeline *timeline, comparison *c, const ng_table *digests, ng_edit_log log,
                              int64_t *fewest)
{
    base_choice best = {0};
    *fewest = INT64_MAX;
    for (size_t age = 0;; age++) {
        const bool is_export = ng_table_find(digests, c->digest) != NULL;
        if (is_export != best.is_export ? is_export : c->differences < *fewest) {
            best = (base_choice){age, is_export, best.is_export ? best.newest : age, best.oldest};
            *fewest = c->differences;
        }
        best.oldest = is_export ? age : best.oldest;
        if (age == log.count)
            return best;
        ng_tracked_prop *tracked = track(timeline, log.items[age].before.id);
        count_prop(c, &tracked->base, -1);
        tracked->base = log.items[age].before;
        tracked->has_logged_creation = tracked->base.kind == NG_NO_KIND;
        count_prop(c, &tracked->base, 1);
    }
}

static base_choice choose_base(ng_timeline *timeline, const ng_merge_maps *maps, ng_props live,
                               ng_edit_log log)
{
    ng_table digests = list_digests(maps, live, log);
    comparison with_world = compare_with_map(maps, digests.count > 0, live);
    comparison with_old_map = compare_with_map(
        maps, digests.count > 0, (ng_props){maps->old_props.items, .count = maps->old_props.count});
    int64_t fewest = 0;
    base_choice best = search_log(timeline, &with_world, &digests, log, &fewest);
    best.age = !best.is_export && with_old_map.differences < fewest ? OLD_MAP : best.age;
    ng_table_free(&digests);
    ng_table_free(&with_world.surplus);
    ng_table_free(&with_old_map.surplus);
    return best;
}

static void set_bases(ng_timeline *timeline, const ng_merge_maps *maps, ng_edit_log log, size_t age)
{
    for (size_t i = 0; i < timeline->tracked_props.count; i++) {
        ng_tracked_prop *tracked = ng_table_at(&timeline->tracked_props, i);
        tracked->base = age == OLD_MAP && i < maps->old_props.count ? maps->old_props.items[i] : tracked->now;
        tracked->base.kind = age == OLD_MAP && i >= maps->old_props.count ? NG_NO_KIND : tracked->base.kind;
    }
    for (size_t i = 0; i < age && age != OLD_MAP; i++)
        track(timeline, log.items[i].before.id)->base = log.items[i].before;
}

static void add_state(ng_timeline *timeline, ng_tracked_prop *tracked, const ng_prop *state)
{
    if (state->kind != NG_NO_KIND)
        timeline->states.items[tracked->states.first + tracked->states.count++] = *state;
}

/// Each prop gets room for one state more, which is the old map's.
static void list_states(ng_timeline *timeline, ng_edit_log log)
{
    for (size_t i = 0; i < log.count; i++)
        track(timeline, log.items[i].before.id)->states.count++;
    NG_RESERVE(timeline->states, log.count + 2 * timeline->tracked_props.count);
    for (size_t i = 0; i < timeline->tracked_props.count; i++) {
        ng_tracked_prop *tracked = ng_table_at(&timeline->tracked_props, i);
        const uint32_t room = tracked->states.count + 2;
        tracked->states = (ng_span){(uint32_t)timeline->states.count, 0};
        timeline->states.count += room;
        add_state(timeline, tracked, &tracked->now);
    }
    for (size_t i = 0; i < log.count; i++)
        add_state(timeline, track(timeline, log.items[i].before.id), &log.items[i].before);
}

/// An edited copy of the old map has nothing from the time before that map. So if it puts an entity back
/// where it once was, or adds one like one that was deleted then, that is a map editor's change.
static void forget_before_old_map(ng_timeline *timeline, const ng_merge_maps *maps, ng_tracked_prop *tracked)
{
    const ng_id id = tracked->now.id;
    const ng_props states = ng_tracked_states(timeline, tracked);
    if (!ng_is_old_initial_prop(maps, id)) {
        const bool was_initial_prop = id.creator == 0 && tracked->now.kind == NG_NO_KIND;
        tracked->states.count = was_initial_prop ? 0 : tracked->states.count;
        tracked->base.kind = was_initial_prop ? NG_NO_KIND : tracked->base.kind;
        return;
    }
    for (size_t kept = states.count; kept > 0; kept--) {
        const ng_prop *state = &states.items[kept - 1];
        const ng_prop *in_map = &maps->old_props.items[id.serial - 1];
        if (ng_pose_equal(state->pose, in_map->pose) && state->kind == in_map->kind &&
            state->data == in_map->data) {
            tracked->states.count = (uint32_t)kept;
            return;
        }
    }
}

ng_timeline ng_timeline_make(const ng_merge_maps *maps, ng_props live, ng_edit_log log)
{
    ng_timeline timeline = {.tracked_props = NG_TABLE_OF(ng_tracked_prop)};
    NG_EACH (const ng_prop, prop, maps->old_props)
        track(&timeline, prop->id);
    for (size_t i = 0; i < live.count; i++) {
        ng_tracked_prop *tracked = track(&timeline, live.items[i].id);
        tracked->now = tracked->base = live.items[i];
    }
    base_choice base = choose_base(&timeline, maps, live, log);
    timeline.is_export = base.is_export;
    timeline.newest = base.newest;
    timeline.oldest = base.oldest;
    log = ng_relevant_log(maps, base.is_export, log);
    base.age = base.age != OLD_MAP && base.age > log.count ? log.count : base.age;
    base.newest = base.newest > log.count ? log.count : base.newest;
    set_bases(&timeline, maps, log, base.newest);
    for (size_t i = 0; i < timeline.tracked_props.count; i++) {
        ng_tracked_prop *tracked = ng_table_at(&timeline.tracked_props, i);
        const bool *is_placed = ng_table_find(&log.is_placed, ng_id_key(tracked->now.id));
        tracked->is_placed = is_placed != NULL && *is_placed;
        tracked->is_at_newest_export = tracked->base.kind != NG_NO_KIND;
    }
    set_bases(&timeline, maps, log, base.age);
    list_states(&timeline, (ng_edit_log){log.items, .count = base.is_export ? base.oldest : log.count});
    for (size_t i = 0; i < timeline.tracked_props.count && !base.is_export; i++) {
        ng_tracked_prop *tracked = ng_table_at(&timeline.tracked_props, i);
        if (maps->is_successor)
            forget_before_old_map(&timeline, maps, tracked);
        if (i < maps->old_props.count)
            add_state(&timeline, tracked, &maps->old_props.items[i]);
    }
    return timeline;
}

void ng_timeline_free(ng_timeline *timeline)
{
    ng_table_free(&timeline->tracked_props);
    free(timeline->states.items);
}
