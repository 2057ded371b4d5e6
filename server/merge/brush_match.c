#include "server/merge/brush_match.h"

#include "shared/sim/world/originals.h"

/// In units. A map editor may round the points of brushes that it saves again.
#define SAME_PLACE 0.1
#define SAME_DIRECTION 1e-3

/// Each outweighs all those before it.
enum {
    SAME_FIRST_FACE = 1 << 0, // tells a half turn from none
    OVERLAPS = 1 << 1,
    SAME_SIZE = 1 << 2,
    SAME_CLASS = 1 << 3,
    SAME_KEYS = 1 << 4,
    SAME_NAME = 1 << 5,
    SAME_NUMBER = 1 << 6, // a VMF's id, or Doom 3's name
    SAME_MARK = 1 << 7,   // that an export gave a copy
    UNCHANGED = 1 << 8,
};

/// A brush entity at one pose, in terms that do not depend on the order of its brushes or keys.
typedef struct summary {
    size_t hulls;
    ng_bounds bounds;
    ng_dvec mean, first_normal; // the mean is of the hulls' centres
    uint64_t class_name, keys, name, number;
} summary;

typedef struct ng_brush_candidate {
    uint32_t entity;
    summary summary;
    ng_id mark;    // of a copy that has been exported since the old map
    uint32_t twin; // the old map's entity that it is, unchanged; or 0
    bool is_taken;
    bool is_reserved; // for its twin
} candidate;

static void add_hull(void *context, const ng_body *body, uint64_t rank)
{
    (void)rank;
    summary *s = context;
    const ng_bounds bounds = ng_body_tight_bounds(body);
    if (s->hulls++ == 0)
        s->first_normal = ng_body_plane(body, 0).normal;
    s->bounds = ng_bounds_union(s->bounds, bounds);
    s->mean = ng_add(s->mean, ng_bounds_centre(bounds));
}

static uint64_t hash_of(ng_keys keys, const char *name)
{
    const ng_text value = ng_keys_value(keys, name);
    return value.length > 0 ? ng_text_hash(value) : 0;
}

static summary summarise(const ng_level *level, const ng_blobs *blobs, const ng_prop *prop)
{
    summary s = {.bounds = ng_bounds_empty()};
    ng_prop_visit(level, prop, add_hull, &s);
    s.bounds = s.hulls > 0 ? s.bounds : (ng_bounds){0};
    s.mean = ng_scale(s.mean, 1 / ng_max((double)s.hulls, 1));
    const ng_point_entity entity = ng_point_entity_of(level, blobs, prop);
    ng_key_list list = ng_point_entity_keys(&entity);
    const ng_keys keys = ng_key_list_view(&list);
    s.class_name = hash_of(keys, "classname");
    s.name = hash_of(keys, "targetname");
    if (list.game >= NG_GAME_DOOM_3)
        s.number = hash_of(keys, list.game == NG_GAME_SOURCE ? "id" : "name");
    NG_EACH (const ng_map_key, key, list.keys)
        if (key->value.start != NULL && !ng_text_starts_with(key->name, "_tb_") &&
            !NG_TEXT_ANY(ng_text_is, key->name, "origin", "id"))
            s.keys += ng_hash_bytes(ng_text_hash(key->name), key->value.start, key->value.length);
    ng_key_list_free(&list);
    return s;
}

/// The same for the same text. Equal entities are told apart by how many came before them.
static uint64_t fingerprint(const summary *s, ng_table *counts)
{
    const uint64_t hash =
        ng_hash_point(ng_hash_point(ng_hash(s->keys, s->hulls), ng_point_from(s->bounds.low)),
                      ng_point_from(s->bounds.high));
    return ng_hash(hash, ++*(uint32_t *)ng_table_put(counts, hash));
}

static ng_id mark_of(const ng_map *map, uint32_t entity)
{
    return ng_identity_read(map, &map->entities.items[entity - 1]).id;
}

ng_brush_matcher ng_brush_matcher_make(const ng_merge_maps *maps)
{
    ng_brush_matcher matcher = {.maps = maps};
    ng_table counts = NG_TABLE_OF(uint32_t);
    ng_table twins = NG_TABLE_OF(uint32_t);
    ng_table old_export_keys = NG_TABLE_OF(char);
    for (uint32_t entity = 1; entity <= maps->from->keys.map_entity_count; entity++) {
        const ng_prop *original = ng_level_shape(maps->from, entity)->original;
        if (original == NULL)
            continue;
        const summary s = summarise(maps->from, NULL, original);
        *(uint32_t *)ng_table_put(&twins, fingerprint(&s, &counts)) = entity;
        ng_table_put(&old_export_keys, ng_id_key(mark_of(&maps->old_map, entity)));
    }
    ng_table_clear(&counts);
    for (uint32_t entity = 1; entity <= maps->to->keys.map_entity_count; entity++) {
        const ng_prop *original = ng_level_shape(maps->to, entity)->original;
        if (original == NULL)
            continue;
        candidate c = {entity, summarise(maps->to, NULL, original), .mark = mark_of(&maps->new_map, entity)};
        c.mark = ng_table_find(&old_export_keys, ng_id_key(c.mark)) == NULL ? c.mark : (ng_id){0};
        const uint32_t *twin = ng_table_find(&twins, fingerprint(&c.summary, &counts));
        c.twin = twin != NULL ? *twin : 0;
        c.is_reserved = twin != NULL;
        NG_PUSH(matcher.candidates, c);
    }
    ng_table_free(&counts);
    ng_table_free(&twins);
    ng_table_free(&old_export_keys);
    return matcher;
}

void ng_brush_matcher_free(ng_brush_matcher *matcher)
{
    free(matcher->candidates.items);
}

void ng_brush_matcher_release(ng_brush_matcher *matcher, uint32_t old_entity)
{
    NG_EACH (candidate, c, matcher->candidates)
        c->is_reserved = c->is_reserved && c->twin != old_entity;
}

static bool has_same_brushes(const summary *a, const summary *b)
{
    return a->hulls == b->hulls && ng_distance(a->bounds.low, b->bounds.low) < SAME_PLACE &&
           ng_distance(a->bounds.high, b->bounds.high) < SAME_PLACE &&
           ng_distance(a->mean, b->mean) < SAME_PLACE;
}

static unsigned likeness(const summary *a, const summary *b)
{
    const bool is_same_size = a->hulls == b->hulls &&
                              ng_distance(ng_bounds_half(a->bounds), ng_bounds_half(b->bounds)) < SAME_PLACE;
    return (ng_distance(a->first_normal, b->first_normal) < SAME_DIRECTION ? SAME_FIRST_FACE : 0U) |
           (ng_bounds_meet(ng_bounds_grown(a->bounds, -SAME_PLACE), b->bounds) ? OVERLAPS : 0U) |
           (is_same_size ? SAME_SIZE : 0U) | (a->class_name == b->class_name ? SAME_CLASS : 0U) |
           (a->keys == b->keys ? SAME_KEYS : 0U) | (a->name != 0 && a->name == b->name ? SAME_NAME : 0U) |
           (a->number != 0 && a->number == b->number ? SAME_NUMBER : 0U);
}

/// Whether that is enough for brushes that differ.
static bool is_convincing(unsigned clues)
{
    const unsigned moved = SAME_KEYS | SAME_SIZE;
    return (clues & SAME_CLASS) != 0 &&
           ((clues & (SAME_MARK | SAME_NUMBER | SAME_NAME | OVERLAPS)) != 0 || (clues & moved) == moved);
}

/// 0 if it cannot be that prop.
static unsigned score(const candidate *c, const ng_prop *state, const summary *s, bool is_copy, bool by_shape)
{
    const bool is_twin = !is_copy && c->twin == state->entity;
    if (c->is_taken || (c->is_reserved && !is_twin) ||
        !ng_id_equal(c->mark, is_copy ? state->id : (ng_id){0}) ||
        (by_shape && !has_same_brushes(s, &c->summary)))
        return 0;
    const unsigned clues = likeness(s, &c->summary) | (is_copy ? SAME_MARK : 0U) | (is_twin ? UNCHANGED : 0U);
    // Another world's copies have the same ids.
    return by_shape ||
                   is_convincing(is_copy && (clues & SAME_SIZE) == 0 ? clues & ~(unsigned)SAME_MARK : clues)
               ? clues
               : 0;
}

static ng_brush_match take_best(ng_brush_matcher *matcher, ng_props states, bool by_shape)
{
    const ng_merge_maps *maps = matcher->maps;
    ng_brush_match match = {0};
    candidate *best = NULL;
    unsigned highest = 0;
    for (const ng_prop *state = states.items; state < states.items + states.count; state++) {
        const summary s = summarise(maps->from, maps->blobs, state);
        const bool is_copy = ng_level_original(maps->from, state->id) == NULL;
        NG_EACH (candidate, c, matcher->candidates) {
            const unsigned points = score(c, state, &s, is_copy, by_shape);
            if (points > highest) {
                match = (ng_brush_match){c->entity, by_shape, state->pose};
                best = c;
                highest = points;
            }
        }
    }
    if (best != NULL)
        best->is_taken = true;
    return match;
}

ng_brush_match ng_brush_match_by_shape(ng_brush_matcher *matcher, ng_props states)
{
    return take_best(matcher, states, true);
}

ng_brush_match ng_brush_match_by_traits(ng_brush_matcher *matcher, ng_props states)
{
    return take_best(matcher, states, false);
}
