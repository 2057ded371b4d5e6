#include "server/merge/brushes/history.h"

#include "shared/base/hash.h"
#include "shared/map/export/export_claim.h"

/// Each solid of the new map is looked for twice: with its textures' alignment, and without. Each time that a
/// moment lacks it counts this much against that moment, and each brush that had been made by then counts 1.
/// So one made brush in the map outweighs two that it lacks, and no more: a brush that was only pasted from
/// one editor to the other must not make all the earlier ones look deleted.
#define UNEXPLAINED_WEIGHT 2

/// A world's brushes, compared with the new map's.
typedef struct comparison {
    const ng_level *level;
    ng_table surplus; // of int32_t: how many more of them the world has than the map
    int64_t unexplained, made;
    uint64_t digest; // that an export would claim
} comparison;

typedef struct moment {
    bool is_possible;
    int64_t unexplained, made;
    uint64_t digest;
    size_t fitting_before; // how many newer moments fit
} moment;

static ng_tracked_brush *track(ng_brush_history *history, ng_id id)
{
    ng_tracked_brush *tracked = ng_table_put(&history->tracked, ng_id_key(id));
    tracked->id = id;
    return tracked;
}

static void track_originals(ng_brush_history *history, uint32_t creator, size_t count)
{
    for (ng_id id = {creator, 1}; id.serial <= count; id.serial++)
        if (ng_level_original(history->from.level, id) != NULL)
            track(history, id);
}

static ng_brush_state state_of(const ng_brush_history *history, const ng_prop *prop, size_t age)
{
    const ng_level *level = history->from.level;
    const bool is_valid = prop->kind != NG_NO_KIND && ng_level_allows(level, prop);
    return (ng_brush_state){is_valid ? *prop : ng_level_original_or_none(level, prop->id), .age = age};
}

/// Each has room for its present state and the old map's, beside those of the log.
static void make_room(ng_brush_history *history, size_t logged)
{
    ng_brush_state *room = history->states = ng_alloc(logged + 2 * history->tracked.count + 1, sizeof(*room));
    NG_EACH_TRACKED_BRUSH(tracked, history)
    {
        tracked->states = room;
        room += tracked->state_count + 2;
        tracked->states[0] = state_of(history, &(ng_prop){tracked->id, .kind = NG_NO_KIND}, 0);
        tracked->state_count = 1;
    }
}

static void finish_states(const ng_brush_history *history, ng_tracked_brush *tracked, ng_brush_log log)
{
    const ng_brush_state in_map =
        state_of(history, &(ng_prop){tracked->id, .kind = NG_NO_KIND}, log.count + 1);
    if (!log.is_export && !ng_prop_equal(&in_map.prop, &tracked->states[tracked->state_count - 1].prop))
        tracked->states[tracked->state_count++] = in_map;
    tracked->is_entity = tracked->id.creator == NG_MAP_CREATOR;
    for (ng_brush_state *state = tracked->states; state < tracked->states + tracked->state_count; state++) {
        tracked->is_entity = tracked->is_entity || ng_prop_is_brush_entity(&state->prop);
        if (ng_prop_is_brush(&state->prop))
            state->summary = ng_brush_summarise(&history->from, &state->prop);
    }
}

static void list_states(ng_brush_history *history, ng_props live, ng_brush_log log)
{
    track_originals(history, NG_MAP_CREATOR, history->from.level->keys.map_entity_count);
    track_originals(history, NG_BRUSH_CREATOR, history->from.level->map_solid_count);
    NG_EACH (const ng_prop, prop, live)
        if (ng_is_brush_state(prop))
            track(history, prop->id);
    size_t logged = 0;
    NG_EACH (const ng_change, change, log) {
        if (ng_is_brush_change(change)) {
            track(history, change->before.id)->state_count++;
            logged++;
        }
    }
    make_room(history, logged);
    NG_EACH (const ng_prop, prop, live)
        if (ng_is_brush_state(prop))
            ng_brush_history_find(history, prop->id)->states[0] = state_of(history, prop, 0);
    for (size_t i = 0; i < log.count; i++) {
        ng_tracked_brush *tracked = ng_brush_history_find(history, log.items[i].before.id);
        if (ng_is_brush_change(&log.items[i]))
            tracked->states[tracked->state_count++] = state_of(history, &log.items[i].before, i + 1);
    }
    NG_EACH_TRACKED_BRUSH(tracked, history)
    finish_states(history, tracked, log);
}

static void list_solids(ng_brush_history *history)
{
    const ng_level *to = history->to.level;
    history->solids = ng_alloc(to->map_solid_count + 1, sizeof(ng_new_solid));
    for (ng_id id = {NG_BRUSH_CREATOR, 1}; id.serial <= to->map_solid_count; id.serial++) {
        const ng_prop *original = ng_level_original(to, id);
        if (original != NULL)
            history->solids[id.serial] =
                (ng_new_solid){ng_brush_summarise(&history->to, original), .original = original};
    }
}

static uint64_t key_of(const ng_brush_summary *summary)
{
    return ng_hash(ng_hash(summary->shape, summary->place), summary->textures);
}

static void add_alignment(const ng_table *edited, const ng_map_version *version, const ng_prop *brush,
                          ng_brush_summary *summary)
{
    if (brush != NULL && ng_prop_is_brush(brush) && ng_table_find(edited, key_of(summary)) != NULL)
        ng_brush_summarise_alignment(version, brush, summary);
}

/// Only where there has been an edit can they tell one state from another, as when a room has been mirrored.
static void add_alignments(ng_brush_history *history)
{
    ng_table edited = NG_TABLE_OF(char);
    NG_EACH_TRACKED_BRUSH(tracked, history)
    for (size_t i = 0; i < tracked->state_count && !ng_is_untouched(history, tracked); i++)
        ng_table_put(&edited, key_of(&tracked->states[i].summary));
    NG_EACH_TRACKED_BRUSH(tracked, history)
    for (size_t i = 0; i < tracked->state_count; i++)
        add_alignment(&edited, &history->from, &tracked->states[i].prop, &tracked->states[i].summary);
    for (uint32_t i = 1; i <= history->to.level->map_solid_count; i++)
        add_alignment(&edited, &history->to, history->solids[i].original, &history->solids[i].summary);
    ng_table_free(&edited);
}

static int32_t shortfall(int32_t surplus)
{
    return surplus < 0 ? -surplus : 0;
}

static void add_surplus(comparison *c, const ng_brush_summary *summary, const ng_prop *brush, int32_t amount)
{
    const uint64_t key = ng_hash(key_of(summary), ng_id_is_set(brush->parent));
    const uint64_t keys[] = {key, ng_hash(key, summary->alignment)};
    for (size_t i = 0; i < NG_COUNT(keys); i++) {
        int32_t *surplus = ng_table_put(&c->surplus, keys[i]);
        c->unexplained += shortfall(*surplus + amount) - shortfall(*surplus);
        *surplus += amount;
    }
}

static void count_state(comparison *c, const ng_brush_state *state, int32_t amount)
{
    if (!ng_prop_is_brush(&state->prop))
        return;
    add_surplus(c, &state->summary, &state->prop, amount);
    c->made += ng_id_is_of_map(state->prop.id) ? 0 : amount;
    c->digest += (uint64_t)amount * ng_made_brush_digest(c->level, &state->prop);
}

static void go_back_to(comparison *c, ng_tracked_brush *tracked, const ng_brush_state *state)
{
    count_state(c, tracked->base, -1);
    tracked->base = state;
    count_state(c, state, 1);
}

static moment measure(const comparison *c, bool is_possible)
{
    return (moment){is_possible, c->unexplained, c->made, .digest = c->digest};
}

/// An export has all of a command's changes, or none.
static bool is_between_commands(ng_brush_log log, size_t age)
{
    return age == 0 || age == log.count || log.continues == NULL || !log.continues[age - 1];
}

/// Fills in one for each age, up to that of the old map.
static void measure_moments(ng_brush_history *history, ng_brush_log log, moment *moments)
{
    comparison c = {history->from.level, .surplus = NG_TABLE_OF(int32_t)};
    for (uint32_t i = 1; i <= history->to.level->map_solid_count; i++)
        if (history->solids[i].original != NULL)
            add_surplus(&c, &history->solids[i].summary, history->solids[i].original, -1);
    NG_EACH_TRACKED_BRUSH(tracked, history)
    {
        tracked->base = tracked->states;
        count_state(&c, tracked->base, 1);
    }
    for (size_t age = 0; age <= log.count; age++) {
        moments[age] = measure(&c, age >= log.newest && is_between_commands(log, age));
        if (age < log.count && ng_is_brush_change(&log.items[age])) {
            ng_tracked_brush *tracked = ng_brush_history_find(history, log.items[age].before.id);
            go_back_to(&c, tracked, tracked->base + 1);
        }
    }
    NG_EACH_TRACKED_BRUSH(tracked, history)
    go_back_to(&c, tracked, &tracked->states[tracked->state_count - 1]);
    moments[log.count + 1] = measure(&c, !log.is_export);
    ng_table_free(&c.surplus);
}

/// A file that has lost several made brushes, and has none of our edits, has more likely been replaced by the
/// old map.
static bool is_claimed(const moment *m, const moment *old_map, uint64_t claimed)
{
    return m->is_possible && claimed != 0 && m->digest == claimed &&
           (m->made == 1 || m->unexplained < old_map->unexplained);
}

/// If any moment has the digest that the file claims, no other is possible.
static void narrow_to_claim(moment *moments, size_t count, uint64_t claimed)
{
    bool has_any = false;
    for (size_t age = 0; age < count; age++)
        has_any = has_any || is_claimed(&moments[age], &moments[count - 1], claimed);
    for (size_t age = 0; age < count && has_any; age++)
        moments[age].is_possible = is_claimed(&moments[age], &moments[count - 1], claimed);
}

static int64_t cost_of(const moment *m)
{
    return UNEXPLAINED_WEIGHT * m->unexplained + m->made;
}

/// That a brush has been deleted here, and that the map lacks it, is no sign of a later export: both sides
/// may have deleted it. So this goes back from the best moment for as long as the map is explained as well.
static size_t choose_base(const moment *moments, size_t count)
{
    size_t best = count;
    for (size_t age = 0; age < count; age++)
        if (moments[age].is_possible && (best == count || cost_of(&moments[age]) <= cost_of(&moments[best])))
            best = age;
    for (size_t age = best + 1; age < count; age++) {
        if (moments[age].is_possible && moments[age].unexplained != moments[best].unexplained)
            break;
        best = moments[age].is_possible ? age : best;
    }
    return best;
}

/// `moments` has one more than `count`, for its `fitting_before`.
static void set_base(ng_tracked_brush *tracked, const moment *moments, size_t count, size_t base)
{
    tracked->was_always_there = true;
    for (ng_brush_state *state = tracked->states; state < tracked->states + tracked->state_count; state++) {
        const size_t end = state + 1 < tracked->states + tracked->state_count ? state[1].age : count;
        tracked->base = state->age <= base ? state : tracked->base;
        state->fits = moments[end].fitting_before > moments[state->age].fitting_before;
        tracked->was_always_there =
            tracked->was_always_there && (ng_prop_exists(&state->prop) || !state->fits);
    }
}

static void find_base(ng_brush_history *history, ng_brush_log log)
{
    const size_t count = log.count + 2;
    moment *moments = ng_alloc(count + 1, sizeof(*moments));
    measure_moments(history, log, moments);
    narrow_to_claim(moments, count, log.claimed);
    const size_t base = choose_base(moments, count);
    for (const moment *next = moments; next < moments + count; next++)
        moments[next - moments + 1].fitting_before =
            next->fitting_before + (next->is_possible && next->unexplained <= moments[base].unexplained);
    NG_EACH_TRACKED_BRUSH(tracked, history)
    set_base(tracked, moments, count, base);
    history->is_export = base <= log.count;
    free(moments);
}

ng_brush_history ng_brush_history_make(ng_map_version from, ng_map_version to, ng_props live,
                                       ng_brush_log log)
{
    ng_brush_history history = {from, to, NG_TABLE_OF(ng_tracked_brush),
                                .entities = ng_alloc(to.level->keys.map_entity_count + 1, sizeof(void *))};
    list_states(&history, live, log);
    list_solids(&history);
    add_alignments(&history);
    find_base(&history, log);
    return history;
}

void ng_brush_history_free(ng_brush_history *history)
{
    ng_table_free(&history->tracked);
    free(history->states);
    free(history->solids);
    free(history->entities);
}
