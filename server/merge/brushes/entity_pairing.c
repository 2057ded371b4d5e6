#include "server/merge/brushes/entity_pairing.h"

#include "shared/base/hash.h"
#include "shared/map/export/identity.h"
#include "shared/sim/keys/point_entity.h"

/// Each outweighs all those before it.
typedef enum clue {
    IS_STILL_THERE = 1 << 0,
    WAS_AT_BASE = 1 << 1,
    SAME_NUMBER = 1 << 2, // a VMF's id
    SHARES_BRUSHES = 1 << 3,
    SAME_CLASS = 1 << 4,
    SAME_KEYS = 1 << 5,
    SAME_NAME = 1 << 6,
    SAME_MARK = 1 << 7, // the id that an export gave it
} clue;

/// Hashes, each of which is 0 if the entity has no such thing.
typedef struct traits {
    uint64_t class_name, keys, name, number, mark;
} traits;

typedef struct candidate {
    ng_tracked_brush *tracked;
    uint32_t entity;
    uint32_t brushes; // that they share
    unsigned clues;
} candidate;

typedef struct pairer {
    ng_brush_history *history;
    traits *new_traits;  // by entity
    ng_table candidates; // by a hash of both entities
} pairer;

static uint64_t hash_of(ng_keys keys, const char *name)
{
    const ng_text value = ng_keys_value(keys, name);
    return value.length > 0 ? ng_text_hash(value) : 0;
}

static traits traits_of(const ng_map_version *version, const ng_prop *entity)
{
    const ng_point_entity of_keys = ng_point_entity_of(version->level, version->blobs, entity);
    ng_key_list list = ng_point_entity_keys(&of_keys);
    const ng_keys keys = ng_key_list_view(&list);
    const traits found = {hash_of(keys, "classname"), ng_keys_summarise(keys),
                          hash_of(keys, list.game == NG_GAME_DOOM_3 ? "name" : "targetname"),
                          list.game == NG_GAME_SOURCE && ng_id_is_of_map(entity->id) ? hash_of(keys, "id")
                                                                                     : 0,
                          ng_id_key(entity->id)};
    ng_key_list_free(&list);
    return found;
}

/// 0 if it has none.
static uint32_t find_worldspawn(const ng_level *level)
{
    for (uint32_t number = 1; number <= level->keys.map_entity_count; number++)
        if (ng_level_shape(level, number)->original != NULL &&
            ng_level_shape(level, number)->freedom == NG_FIXED)
            return number;
    return 0;
}

static void pair(ng_brush_history *history, ng_tracked_brush *tracked, uint32_t entity)
{
    if (tracked != NULL && entity != 0 && tracked->match == 0 && history->entities[entity] == NULL) {
        tracked->match = entity;
        history->entities[entity] = tracked;
    }
}

static candidate *propose(pairer *p, ng_tracked_brush *tracked, uint32_t entity)
{
    candidate *c = ng_table_put(&p->candidates, ng_hash(ng_hash(0, ng_id_key(tracked->id)), entity));
    c->tracked = tracked;
    c->entity = entity;
    return c;
}

static void propose_parents(pairer *p, const ng_tracked_brush *brush)
{
    const uint32_t entity = p->history->solids[brush->match].original->parent.serial;
    const ng_tracked_brush *last = NULL;
    NG_EACH_BRUSH_STATE(state, brush)
    {
        ng_tracked_brush *parent = ng_brush_history_find(p->history, state->prop.parent);
        if (entity != 0 && parent != NULL && parent->is_entity && parent != last)
            propose(p, parent, entity)->brushes++;
        last = parent != NULL ? parent : last;
    }
}

static uint64_t label_of(traits t, clue by)
{
    const uint64_t value = by == SAME_NAME ? t.name : t.mark;
    return value != 0 ? ng_hash(t.class_name, value) : 0;
}

/// For one whose brushes a map editor has all replaced. Only one entity of the new map may have that label.
static void propose_labelled(pairer *p, clue by)
{
    ng_table entities = NG_TABLE_OF(uint32_t);
    for (uint32_t number = 1; number <= p->history->to.level->keys.map_entity_count; number++) {
        const uint64_t label = label_of(p->new_traits[number], by);
        const bool is_only = label != 0 && ng_table_find(&entities, label) == NULL;
        *(uint32_t *)ng_table_put(&entities, label) = is_only ? number : 0;
    }
    NG_EACH_TRACKED_BRUSH(tracked, p->history)
    {
        if (!ng_prop_is_brush_entity(&tracked->base->prop))
            continue;
        const uint32_t *entity =
            ng_table_find(&entities, label_of(traits_of(&p->history->from, &tracked->base->prop), by));
        if (entity != NULL && *entity != 0)
            propose(p, tracked, *entity);
    }
    ng_table_free(&entities);
}

static unsigned if_same(uint64_t a, uint64_t b, clue shown)
{
    return a != 0 && a == b ? shown : 0U;
}

static unsigned find_clues(const pairer *p, const candidate *c)
{
    const traits now = p->new_traits[c->entity];
    unsigned clues = (c->brushes > 0 ? SHARES_BRUSHES : 0U) |
                     (ng_prop_exists(&c->tracked->base->prop) ? WAS_AT_BASE : 0U) |
                     (ng_prop_exists(ng_tracked_now(c->tracked)) ? IS_STILL_THERE : 0U);
    NG_EACH_BRUSH_STATE(state, c->tracked)
    {
        if (!ng_prop_exists(&state->prop))
            continue;
        const traits old = traits_of(&p->history->from, &state->prop);
        clues |= if_same(old.number, now.number, SAME_NUMBER) |
                 if_same(old.class_name, now.class_name, SAME_CLASS) |
                 if_same(old.keys, now.keys, SAME_KEYS) | if_same(old.name, now.name, SAME_NAME) |
                 if_same(old.mark, now.mark, SAME_MARK);
    }
    return clues;
}

static int compare_candidates(const void *a, const void *b)
{
    const candidate *first = a;
    const candidate *second = b;
    if (first->clues != second->clues)
        return first->clues > second->clues ? -1 : 1;
    if (first->brushes != second->brushes)
        return first->brushes > second->brushes ? -1 : 1;
    if (first->tracked != second->tracked)
        return first->tracked < second->tracked ? -1 : 1;
    return (first->entity > second->entity) - (first->entity < second->entity);
}

/// Both sides may have made entities of the same brushes. Those are one only if they are of one class.
static void pair_candidates(pairer *p)
{
    NG_ARRAY(candidate) sorted = {0};
    for (size_t i = 0; i < p->candidates.count; i++) {
        candidate c = *(const candidate *)ng_table_at(&p->candidates, i);
        c.clues = find_clues(p, &c);
        if ((c.clues & (WAS_AT_BASE | SAME_CLASS | SAME_MARK)) != 0)
            NG_PUSH(sorted, c);
    }
    NG_SORT(sorted, compare_candidates);
    NG_EACH (const candidate, c, sorted)
        pair(p->history, c->tracked, c->entity);
    free(sorted.items);
}

static traits *list_new_traits(const ng_map_version *to)
{
    traits *all = ng_alloc(to->level->keys.map_entity_count + 1, sizeof(*all));
    for (uint32_t number = 1; number <= to->level->keys.map_entity_count; number++) {
        const ng_kind *shape = ng_level_shape(to->level, number);
        if (shape->freedom == NG_FIXED)
            continue;
        all[number] = traits_of(to, shape->original);
        all[number].mark = ng_id_key(ng_identity_read(to->map, &to->map->entities.items[number - 1]).id);
    }
    return all;
}

void ng_pair_brush_entities(ng_brush_history *history)
{
    pair(history,
         ng_brush_history_find(history, (ng_id){NG_MAP_CREATOR, find_worldspawn(history->from.level)}),
         find_worldspawn(history->to.level));
    pairer p = {history, list_new_traits(&history->to), NG_TABLE_OF(candidate)};
    NG_EACH_TRACKED_BRUSH(tracked, history)
    if (!tracked->is_entity && tracked->match != 0)
        propose_parents(&p, tracked);
    propose_labelled(&p, SAME_NAME);
    propose_labelled(&p, SAME_MARK);
    pair_candidates(&p);
    free(p.new_traits);
    ng_table_free(&p.candidates);
}
