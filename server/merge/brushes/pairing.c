// Each pass pairs up what is still unpaired and agrees in some criteria. Among equals, the order is that of
// the files.
#include "server/merge/brushes/pairing.h"

#include "server/merge/brushes/overlaps.h"
#include "shared/base/hash.h"
#include "shared/map/export/identity.h"

typedef enum criterion {
    BY_SHAPE = 1 << 0,
    BY_PLACE = 1 << 1,
    BY_TEXTURES = 1 << 2,
    BY_NESTING = 1 << 3, // in an entity, or in the world
    BY_OWNER = 1 << 4,   // the keys of the entity or the group whose text it is in
    BY_MARK = 1 << 5,    // the id that an export gave its entity
    BY_NUMBER = 1 << 6,  // a VMF's id
    BY_ALIGNMENT = 1 << 7,
    AS_MOVED = BY_SHAPE | BY_TEXTURES,
    AS_REALIGNED = AS_MOVED | BY_PLACE,
    AS_EQUAL = AS_REALIGNED | BY_ALIGNMENT,
} criterion;

/// The states of a brush that a pass tries.
typedef enum pass_scope {
    AT_BASE,
    AT_ANY_TIME,
    IF_ONLY_ONE, // for a brush like which there has never been another
} pass_scope;

/// What an entity's text says of all its solids.
typedef struct owner {
    uint64_t keys, mark;
} owner;

typedef struct pairer {
    ng_brush_history *history;
    owner *old_owners, *new_owners; // by entity
    ng_table firsts;                // in this pass: the first free solid with each fingerprint...
    uint32_t *nexts;                // ...and for each solid, the next with the same, or 0
    ng_table holders; // of each shape with its textures: the only brush that has had it, or NULL
} pairer;

static owner *list_owners(const ng_map_version *version)
{
    const size_t count = version->level->keys.map_entity_count;
    owner *owners = ng_alloc(count + 1, sizeof(*owners));
    for (size_t i = 0; i < count; i++) {
        const ng_map_entity *entity = &version->map->entities.items[i];
        if (entity->brushes.count + entity->patches.count > 0)
            owners[i + 1] = (owner){ng_keys_summarise(ng_map_keys(version->map, entity)),
                                    ng_id_key(ng_identity_read(version->map, entity).id)};
    }
    return owners;
}

static pairer pairer_make(ng_brush_history *history)
{
    return (pairer){history,
                    list_owners(&history->from),
                    list_owners(&history->to),
                    NG_TABLE_OF(uint32_t),
                    ng_alloc(history->to.level->map_solid_count + 1, sizeof(uint32_t)),
                    NG_TABLE_OF(const ng_tracked_brush *)};
}

static void pairer_free(pairer *p)
{
    free(p->old_owners);
    free(p->new_owners);
    free(p->nexts);
    ng_table_free(&p->firsts);
    ng_table_free(&p->holders);
}

/// 0 unless it is the map's own, and has one.
static uint32_t number_of(const ng_map_version *version, ng_id id)
{
    const ng_map_brush *brush = ng_id_is_of_map(id) ? ng_version_brush(version, id.serial) : NULL;
    return brush != NULL ? brush->id : 0;
}

/// A hash of those criteria; 0 if it lacks any of them.
static uint64_t fingerprint(unsigned criteria, const ng_brush_summary *summary, const ng_prop *brush,
                            owner in, uint32_t number)
{
    const uint64_t values[] = {
        summary->shape, summary->place, summary->textures,     1U + ng_id_is_set(brush->parent), in.keys,
        in.mark,        number,         summary->alignment + 1};
    uint64_t hash = ng_hash(0, summary->is_curved);
    for (size_t i = 0; i < NG_COUNT(values); i++) {
        if ((criteria >> i & 1) != 0 && values[i] == 0)
            return 0;
        hash = (criteria >> i & 1) != 0 ? ng_hash(hash, values[i]) : hash;
    }
    return hash;
}

static uint64_t fingerprint_of_state(const pairer *p, unsigned criteria, const ng_brush_state *state)
{
    const ng_map_version *from = &p->history->from;
    const ng_prop *brush = &state->prop;
    if (!ng_prop_exists(brush))
        return 0;
    const uint32_t entity =
        ng_id_is_of_map(brush->id) ? ng_level_solid(from->level, brush->entity)->entity : 0;
    const owner in = {p->old_owners[entity].keys, ng_id_key(brush->parent)};
    return fingerprint(criteria, &state->summary, brush, in, number_of(from, brush->id));
}

static void index_solids(pairer *p, unsigned criteria)
{
    const ng_map_version *to = &p->history->to;
    ng_table_clear(&p->firsts);
    for (uint32_t number = to->level->map_solid_count; number > 0; number--) {
        const ng_new_solid *solid = &p->history->solids[number];
        const uint64_t key = ng_is_free_solid(p->history, number)
                                 ? fingerprint(criteria, &solid->summary, solid->original,
                                               p->new_owners[ng_level_solid(to->level, number)->entity],
                                               number_of(to, solid->original->id))
                                 : 0;
        if (key != 0) {
            uint32_t *first = ng_table_put(&p->firsts, key);
            p->nexts[number] = *first;
            *first = number;
        }
    }
}

static bool is_only_one(const pairer *p, const ng_tracked_brush *tracked, uint64_t key)
{
    const ng_tracked_brush *const *holder = ng_table_find(&p->holders, key);
    return holder != NULL && *holder == tracked;
}

/// One that was made after the base may yet be in an export, if nothing that was done later is.
static bool is_in_scope(const pairer *p, const ng_tracked_brush *tracked, const ng_brush_state *state,
                        pass_scope scope)
{
    const bool is_later = p->history->is_export && state->fits && ng_prop_exists(ng_tracked_now(tracked));
    return state == tracked->base || scope == AT_ANY_TIME || (scope == IF_ONLY_ONE && is_later);
}

static void pair_one(pairer *p, ng_tracked_brush *tracked, unsigned criteria, pass_scope scope)
{
    NG_EACH_BRUSH_STATE(state, tracked)
    {
        const uint64_t key =
            is_in_scope(p, tracked, state, scope) ? fingerprint_of_state(p, criteria, state) : 0;
        uint32_t *first = ng_table_find(&p->firsts, key);
        if (first != NULL && *first != 0 && (scope != IF_ONLY_ONE || is_only_one(p, tracked, key))) {
            ng_pair_brush(p->history, tracked, *first);
            *first = p->nexts[*first];
            return;
        }
    }
}

/// Of two equal brushes, one that has been deleted here goes last, since it may be the one that the map
/// lacks.
static bool goes_first(const ng_tracked_brush *tracked)
{
    return tracked->was_always_there && ng_prop_exists(ng_tracked_now(tracked));
}

static void run_pass(pairer *p, unsigned criteria, pass_scope scope)
{
    index_solids(p, criteria);
    for (int is_first = 1; is_first >= 0 && p->firsts.count > 0; is_first--)
        NG_EACH_TRACKED_BRUSH(tracked, p->history)
    if (ng_is_unpaired_brush(tracked) && goes_first(tracked) == is_first)
        pair_one(p, tracked, criteria, scope);
}

void ng_pair_equal_brushes(ng_brush_history *history)
{
    pairer p = pairer_make(history);
    run_pass(&p, AS_EQUAL | BY_NUMBER, AT_BASE);
    run_pass(&p, AS_EQUAL | BY_MARK, AT_ANY_TIME);
    run_pass(&p, AS_EQUAL | BY_OWNER, AT_BASE);
    run_pass(&p, AS_EQUAL | BY_NESTING, AT_BASE);
    run_pass(&p, AS_EQUAL, AT_BASE);
    run_pass(&p, AS_EQUAL, AT_ANY_TIME);
    run_pass(&p, AS_REALIGNED, AT_BASE);
    run_pass(&p, AS_REALIGNED, AT_ANY_TIME);
    pairer_free(&p);
}

/// Whether each id of the old map is one solid's, and none of the paired ones has been given another's.
static bool keeps_numbers(const ng_brush_history *history)
{
    ng_table counts = NG_TABLE_OF(uint32_t);
    bool is_kept = true;
    NG_EACH_TRACKED_BRUSH(tracked, history)
    {
        const uint32_t number = tracked->is_entity ? 0 : number_of(&history->from, tracked->id);
        is_kept = is_kept && (number == 0 || ++*(uint32_t *)ng_table_put(&counts, number) == 1);
    }
    NG_EACH_TRACKED_BRUSH(tracked, history)
    {
        if (tracked->is_entity || tracked->match == 0 || !ng_id_is_of_map(tracked->id))
            continue;
        const uint32_t number = number_of(&history->to, history->solids[tracked->match].original->id);
        is_kept = is_kept && (number == number_of(&history->from, tracked->id) ||
                              ng_table_find(&counts, number) == NULL);
    }
    ng_table_free(&counts);
    return is_kept;
}

static void list_holders(pairer *p)
{
    NG_EACH_TRACKED_BRUSH(tracked, p->history)
    {
        NG_EACH_BRUSH_STATE(state, tracked)
        {
            const uint64_t key = tracked->is_entity ? 0 : fingerprint_of_state(p, AS_MOVED, state);
            const bool is_only = ng_table_find(&p->holders, key) == NULL || is_only_one(p, tracked, key);
            *(const ng_tracked_brush **)ng_table_put(&p->holders, key) = is_only ? tracked : NULL;
        }
    }
}

static void pair_if_related(ng_brush_history *history, uint32_t old_number, uint32_t number)
{
    ng_tracked_brush *tracked = ng_brush_history_find(history, (ng_id){NG_BRUSH_CREATOR, old_number});
    if (tracked == NULL || !ng_prop_exists(&tracked->base->prop) || !ng_is_free_solid(history, number))
        return;
    const ng_brush_summary *old = &tracked->base->summary;
    const ng_brush_summary *now = &history->solids[number].summary;
    if (old->is_curved == now->is_curved &&
        (old->textures == now->textures || ng_bounds_meet(old->bounds, now->bounds)))
        ng_pair_brush(history, tracked, number);
}

/// Where both files have as many solids between two that are paired, or an end of the file.
static void pair_between_neighbours(ng_brush_history *history)
{
    const uint32_t old_end = history->from.level->map_solid_count + 1;
    uint32_t old_last = 0;
    uint32_t last = 0;
    for (uint32_t old = 1; old <= old_end; old++) {
        const ng_tracked_brush *tracked = ng_brush_history_find(history, (ng_id){NG_BRUSH_CREATOR, old});
        const uint32_t match = tracked != NULL ? tracked->match : 0;
        const uint32_t next = old == old_end ? history->to.level->map_solid_count + 1 : match;
        if (next == 0)
            continue;
        for (uint32_t i = 1; next - last == old - old_last && i < old - old_last; i++)
            pair_if_related(history, old_last + i, last + i);
        old_last = old;
        last = next;
    }
}

void ng_pair_changed_brushes(ng_brush_history *history)
{
    pairer p = pairer_make(history);
    list_holders(&p);
    if (keeps_numbers(history))
        run_pass(&p, BY_NUMBER, AT_BASE);
    run_pass(&p, BY_SHAPE | BY_PLACE, AT_BASE);
    run_pass(&p, AS_MOVED | BY_MARK, AT_ANY_TIME);
    run_pass(&p, AS_MOVED, IF_ONLY_ONE);
    ng_pair_overlapping(history, true);
    run_pass(&p, AS_MOVED | BY_OWNER, AT_BASE);
    run_pass(&p, AS_MOVED, AT_BASE);
    ng_pair_overlapping(history, false);
    pair_between_neighbours(history);
    pairer_free(&p);
}
