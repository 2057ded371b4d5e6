// Entities that can be recognised without their numbers show whether they have kept them.
#include "server/merge/numbering.h"

/// One entity that is moved onto a like one, which is deleted, seems to have changed its number too.
#define MOST_CHANGES_BY_CHANCE 1

typedef enum version {
    OLD,
    NEW,
    VERSION_COUNT,
} version;

/// The entities of each map that have a feature.
typedef struct feature_entities {
    uint32_t counts[VERSION_COUNT];
    uint64_t numbers[VERSION_COUNT]; // of the last
    uint64_t contents;               // of the last: its class and keys
} feature_entities;

typedef struct entity_index {
    ng_table by_place, by_name;       // of feature_entities
    ng_table contents[VERSION_COUNT]; // of uint64_t, by number
} entity_index;

static void add_to_feature(feature_entities *entities, version in, uint64_t number, uint64_t contents)
{
    entities->counts[in]++;
    entities->numbers[in] = number;
    entities->contents = contents;
}

static void add_entity(entity_index *s, version in, const ng_prop *prop, ng_traits traits)
{
    if (traits.number == 0)
        return;
    const uint64_t contents = ng_hash(traits.keys, (uint64_t)prop->kind);
    *(uint64_t *)ng_table_put(&s->contents[in], traits.number) = contents;
    add_to_feature(ng_table_put(&s->by_place, ng_hash_point(contents, prop->pose.position)), in,
                   traits.number, contents);
    if (traits.name != 0)
        add_to_feature(ng_table_put(&s->by_name, ng_hash(traits.name, (uint64_t)prop->kind)), in,
                       traits.number, contents);
}

/// A number that is new altogether, as after a cut and a paste, causes no wrong match and is not counted.
static bool shows_renumbering(const entity_index *s, const ng_table *features)
{
    size_t changes = 0;
    for (size_t i = 0; i < features->count; i++) {
        const feature_entities *h = ng_table_at(features, i);
        if (h->counts[OLD] != 1 || h->counts[NEW] != 1 || h->numbers[OLD] == h->numbers[NEW])
            continue;
        const uint64_t *former = ng_table_find(&s->contents[OLD], h->numbers[NEW]);
        const uint64_t *successor = ng_table_find(&s->contents[NEW], h->numbers[OLD]);
        if ((former != NULL && *former != h->contents) || (successor != NULL && *successor != h->contents))
            return true;
        changes += former != NULL || successor != NULL;
    }
    return changes > MOST_CHANGES_BY_CHANCE;
}

bool ng_is_renumbered(const ng_merge_maps *maps)
{
    entity_index s = {NG_TABLE_OF(feature_entities),
                      NG_TABLE_OF(feature_entities),
                      {NG_TABLE_OF(uint64_t), NG_TABLE_OF(uint64_t)}};
    NG_EACH (const ng_prop, prop, maps->old_props)
        add_entity(&s, OLD, prop, ng_old_traits(maps, prop));
    NG_EACH (const ng_merge_entry, entry, maps->entries)
        add_entity(&s, NEW, &entry->prop, entry->traits);
    const bool is_renumbered = shows_renumbering(&s, &s.by_place) || shows_renumbering(&s, &s.by_name);
    ng_table_free(&s.by_place);
    ng_table_free(&s.by_name);
    ng_table_free(&s.contents[OLD]);
    ng_table_free(&s.contents[NEW]);
    return is_renumbered;
}
