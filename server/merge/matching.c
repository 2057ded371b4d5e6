// Each pass pairs up what is still unpaired and agrees in some criteria. The most reliable come first. Among
// equals, the order is that of the files.
#include "server/merge/matching.h"

#include "server/merge/nudges.h"
#include "server/merge/numbering.h"
#include "shared/base/hash.h"

/// In units: how far an entity may have moved and still be known by its place in the file alone.
#define LONGEST_MOVE 128

typedef enum criterion {
    BY_ID = 1 << 0,
    BY_LABEL = 1 << 1,
    BY_KEYS = 1 << 2,
    BY_NAME = 1 << 3,
    BY_KIND = 1 << 4, // without it, all point entities count as one kind, so that a class may change
    BY_POSITION = 1 << 5,
    BY_EXPORTED_POSITION = 1 << 6,
    BY_NUMBER = 1 << 7,
} criterion;

/// The states of a prop that a pass tries.
typedef enum pass_scope {
    AT_BASE,
    AT_ANY_TIME,
    IF_OLDER_THAN_LOG,
    WITH_ANY_KEYS, // that it has had, if it is there at the base
} pass_scope;

typedef struct match_pass {
    unsigned criteria;
    pass_scope scope;
} match_pass;

static const match_pass passes[] = {
    // With both positions first, since a map editor's copy has the "_netgizmo_" keys of its original.
    {BY_ID | BY_EXPORTED_POSITION | BY_POSITION, AT_ANY_TIME},
    {BY_ID | BY_EXPORTED_POSITION, AT_ANY_TIME},
    {BY_LABEL | BY_POSITION, AT_ANY_TIME},
    {BY_LABEL | BY_KIND, AT_ANY_TIME},
    {BY_NUMBER | BY_POSITION, AT_ANY_TIME},
    {BY_NUMBER | BY_KIND, AT_ANY_TIME},
    {BY_KEYS | BY_KIND | BY_POSITION, AT_BASE},
    {BY_KEYS | BY_KIND | BY_POSITION, AT_ANY_TIME},
    {BY_NAME | BY_KIND | BY_POSITION, AT_BASE},
    {BY_NAME | BY_KIND | BY_POSITION, AT_ANY_TIME},
    {BY_NAME | BY_KIND | BY_KEYS, AT_BASE},
    {BY_KIND | BY_EXPORTED_POSITION, AT_BASE},
    {BY_KIND | BY_EXPORTED_POSITION, AT_ANY_TIME},
    {BY_KIND | BY_POSITION, AT_BASE},
    {BY_KIND | BY_POSITION, AT_ANY_TIME},
    {BY_ID | BY_KIND, IF_OLDER_THAN_LOG},
    {BY_NAME | BY_KIND, AT_BASE},
    {BY_POSITION, AT_BASE},
    {BY_KEYS | BY_KIND, WITH_ANY_KEYS},
};

/// What a prop or an entry offers for comparison.
typedef struct description {
    ng_id id;
    ng_traits traits;
    const ng_prop *state;
    const ng_prop *exported; // or NULL
} description;

typedef struct matcher {
    const ng_merge_maps *maps;
    const ng_timeline *timeline;
    uint32_t *matches;
    bool *is_taken;  // for each entry
    ng_table firsts; // in this pass: the first free entry with each fingerprint...
    uint32_t *nexts; // ...and for each entry, the next with the same
} matcher;

/// A hash of those criteria; 0 if it lacks any of them.
static uint64_t fingerprint(const ng_level *level, unsigned criteria, const description *d)
{
    const bool is_entity = ng_kind_is_entity(ng_prop_kind(level, d->state));
    const uint64_t values[] = {ng_id_key(d->id),
                               d->traits.label,
                               d->traits.keys,
                               d->traits.name,
                               (uint64_t)d->state->kind + 1,
                               ng_hash_point(0, d->state->pose.position),
                               d->exported != NULL ? ng_hash_point(0, d->exported->pose.position) : 0,
                               d->traits.number};
    uint64_t hash = ng_hash(0, is_entity ? 0 : (uint64_t)d->state->kind + 1);
    for (size_t i = 0; i < NG_COUNT(values); i++) {
        if ((criteria >> i & 1) != 0 && values[i] == 0)
            return 0;
        hash = (criteria >> i & 1) != 0 ? ng_hash(hash, values[i]) : hash;
    }
    return hash;
}

/// Puts the props, or else the plain brushes, ahead of the entries that are in the index.
static void index_entries(matcher *m, unsigned criteria, bool of_props)
{
    for (uint32_t i = (uint32_t)m->maps->entries.count; i-- > 0;) {
        const ng_merge_entry *entry = &m->maps->entries.items[i];
        const description d = {entry->is_new_export ? entry->identity.id : (ng_id){0}, entry->traits,
                               &entry->prop, entry->is_new_export ? &entry->exported : NULL};
        const uint64_t key = m->is_taken[i] || ng_id_is_set(entry->prop.id) != of_props
                                 ? 0
                                 : fingerprint(m->maps->to, criteria, &d);
        if (key == 0)
            continue;
        const uint32_t *first = ng_table_find(&m->firsts, key);
        m->nexts[i] = first != NULL ? *first : NG_NO_ENTRY;
        *(uint32_t *)ng_table_put(&m->firsts, key) = i;
    }
}

static uint32_t take_entry(matcher *m, uint64_t key)
{
    uint32_t *first = ng_table_find(&m->firsts, key);
    if (first == NULL || *first == NG_NO_ENTRY)
        return NG_NO_ENTRY;
    const uint32_t taken = *first;
    *first = m->nexts[taken];
    m->is_taken[taken] = true;
    return taken;
}

static ng_props states_in_scope(const matcher *m, const ng_tracked_prop *tracked, pass_scope scope)
{
    if (scope == AT_BASE)
        return (ng_props){&tracked->base, .count = tracked->base.kind != NG_NO_KIND};
    if (scope == IF_OLDER_THAN_LOG && tracked->has_logged_creation)
        return (ng_props){0};
    return ng_tracked_states(m->timeline, tracked);
}

/// The new map may have none of the keys and the class that were set here. `as_in_old_map` leaves them out.
static uint32_t match_prop(matcher *m, const ng_tracked_prop *tracked, match_pass pass, bool as_in_old_map)
{
    const ng_props states = states_in_scope(m, tracked, pass.scope);
    description d = {.id = ng_id_in_new_map(m->maps, tracked->now.id)};
    uint32_t match = NG_NO_ENTRY;
    for (size_t i = 0; i < states.count && match == NG_NO_ENTRY; i++) {
        ng_prop state = states.items[i];
        if (as_in_old_map) {
            state.data = 0;
            state.kind = m->maps->old_props.items[tracked->now.id.serial - 1].kind;
            if (state.kind == NG_NO_KIND || ng_prop_equal(&state, &states.items[i]))
                continue;
        }
        d.traits = ng_old_traits(m->maps, &state);
        d.state = d.exported = &state;
        match = take_entry(m, fingerprint(m->maps->to, pass.criteria, &d));
    }
    return match;
}

/// Entities that are alike and have moved are told apart only by their order. So each takes the first entry
/// that has any keys of its own, whether or not they are the ones that were set here.
static uint32_t match_in_order(matcher *m, size_t index, unsigned criteria)
{
    const ng_tracked_prop *tracked = ng_table_at(&m->timeline->tracked_props, index);
    if (index >= m->maps->old_props.count || tracked->base.kind == NG_NO_KIND)
        return NG_NO_ENTRY;
    const ng_props states = ng_tracked_states(m->timeline, tracked);
    uint32_t earliest = NG_NO_ENTRY;
    uint64_t chosen = 0;
    for (size_t i = 0; i <= states.count; i++) {
        const ng_prop *state = i < states.count ? &states.items[i] : &m->maps->old_props.items[index];
        if (state->kind == NG_NO_KIND)
            continue;
        const description d = {.traits = ng_old_traits(m->maps, state), .state = state};
        const uint64_t key = fingerprint(m->maps->to, criteria, &d);
        const uint32_t *first = ng_table_find(&m->firsts, key);
        if (first != NULL && *first < earliest) {
            earliest = *first;
            chosen = key;
        }
    }
    return take_entry(m, chosen);
}

static void run_pass(matcher *m, match_pass pass)
{
    const ng_table *props = &m->timeline->tracked_props;
    const bool is_in_order = pass.scope == WITH_ANY_KEYS;
    ng_table_clear(&m->firsts);
    index_entries(m, pass.criteria, false);
    index_entries(m, pass.criteria, true);
    for (size_t i = 0; i < props->count && m->firsts.count > 0; i++)
        if (m->matches[i] == NG_NO_ENTRY)
            m->matches[i] = is_in_order ? match_in_order(m, i, pass.criteria)
                                        : match_prop(m, ng_table_at(props, i), pass, false);
    for (size_t i = 0; i < m->maps->old_props.count && m->firsts.count > 0 && !is_in_order; i++)
        if (m->matches[i] == NG_NO_ENTRY)
            m->matches[i] = match_prop(m, ng_table_at(props, i), pass, true);
}

/// One that has been both moved and given other keys is still just before the same entity in the file.
static void match_by_successor(matcher *m)
{
    uint32_t next = (uint32_t)m->maps->entries.count;
    for (size_t i = m->maps->old_props.count; i-- > 0;) {
        const ng_prop *old = &m->maps->old_props.items[i];
        const ng_merge_entry *entry =
            next > 0 && !m->is_taken[next - 1] ? &m->maps->entries.items[next - 1] : NULL;
        if (m->matches[i] == NG_NO_ENTRY && entry != NULL && entry->prop.kind == old->kind &&
            entry->traits.label == 0 && entry->traits.number == 0 &&
            ng_distance(ng_point_vector(entry->prop.pose.position), ng_point_vector(old->pose.position)) <=
                LONGEST_MOVE) {
            m->matches[i] = next - 1;
            m->is_taken[next - 1] = true;
        }
        next = m->matches[i] != NG_NO_ENTRY ? m->matches[i] : next;
    }
}

uint32_t *ng_match_entries(const ng_merge_maps *maps, const ng_timeline *timeline)
{
    const size_t count = timeline->tracked_props.count;
    matcher m = {maps,
                 timeline,
                 ng_alloc(count, sizeof(uint32_t)),
                 ng_alloc(maps->entries.count, sizeof(bool)),
                 NG_TABLE_OF(uint32_t),
                 ng_alloc(maps->entries.count, sizeof(uint32_t))};
    for (size_t i = 0; i < count; i++)
        m.matches[i] = NG_NO_ENTRY;
    const bool is_renumbered = ng_is_renumbered(maps);
    for (const match_pass *pass = passes; pass < passes + NG_COUNT(passes); pass++)
        if (!is_renumbered || (pass->criteria & BY_NUMBER) == 0)
            run_pass(&m, *pass);
    ng_match_nudged(maps, timeline, m.matches, m.is_taken);
    if (maps->mode != NG_MERGE_CARRY_OVER && !timeline->is_export)
        match_by_successor(&m);
    free(m.is_taken);
    free(m.nexts);
    ng_table_free(&m.firsts);
    return m.matches;
}
