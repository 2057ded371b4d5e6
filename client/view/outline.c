#include "client/view/outline.h"

#include "shared/base/hash.h"
#include "shared/sim/events/selection.h"
#include "shared/sim/keys/entity_list.h"
#include "shared/sim/keys/key_parts.h"
#include "shared/sim/parents/hierarchy.h"

#include <string.h>
#include <strings.h>

#define ROOT 0
#define DEFAULT_LAYER 1 // by parent, it has the props with neither parent nor child

/// A group that is nested deeper, or in itself, goes in the default layer.
#define DEEPEST (NG_MOST_ANCESTORS + 1)

typedef struct member {
    ng_id id;
    size_t group;
} member;

typedef struct builder {
    ng_outline *outline;
    const ng_world *world;
    ng_table by_name; // each group's index, by its head or the hash of its class or its "_tb_id"
    NG_ARRAY(member) members;
    size_t *by_kind; // for props with no keys: the group plus one, ROOT standing for no match; 0 if unknown
} builder;

void ng_outline_free(ng_outline *outline)
{
    free(outline->groups.items);
    free(outline->ids.items);
    free(outline->rows.items);
    *outline = (ng_outline){0};
}

/// For keys that do not follow the pose, and so need no full list of the entity's keys.
static ng_text key_of(const ng_world *world, const ng_prop *prop, const char *name)
{
    ng_key_part part;
    if (prop->data != 0 && ng_key_part_find(ng_blobs_get(&world->blobs, prop->data), ng_text_of(name), &part))
        return part.key.value.start != NULL ? part.key.value : ng_text_of("");
    return ng_keys_value(ng_key_index_get(&world->level->keys, prop->entity), name);
}

ng_text ng_outline_name_of(const ng_world *world, const ng_prop *prop)
{
    const ng_text name = key_of(world, prop, "targetname");
    return name.length > 0 ? name : key_of(world, prop, "name");
}

static size_t add_group(builder *b, uint64_t id, ng_text name)
{
    size_t *index = ng_table_put(&b->by_name, id);
    if (*index == ROOT) {
        *index = b->outline->groups.count;
        NG_PUSH(b->outline->groups,
                (ng_outline_group){ng_name_from(name), .key = (int32_t)(ng_hash(0, id) >> 33 | 1)});
    }
    return *index;
}

static size_t find_container(const builder *b, ng_text group, ng_text layer)
{
    const size_t *index = ng_table_find(&b->by_name, ng_text_hash(group.length > 0 ? group : layer));
    return index != NULL ? *index : DEFAULT_LAYER;
}

static bool is_too_deep(const ng_outline *outline, size_t group)
{
    for (int depth = 0; depth < DEEPEST && group != ROOT; depth++)
        group = outline->groups.items[group].parent;
    return group != ROOT;
}

static void add_layers(builder *b)
{
    const ng_key_index *index = &b->world->level->keys;
    add_group(b, ng_text_hash(ng_text_of("")), ng_text_of("Default Layer"));
    for (int pass = 0; pass < 2; pass++) // a group may come before the one that it is in
        for (uint32_t entity = 1; entity <= index->map_entity_count; entity++) {
            const ng_keys keys = ng_key_index_get(index, entity);
            const ng_text id = ng_keys_value(keys, "_tb_id");
            const size_t group =
                id.length > 0 ? add_group(b, ng_text_hash(id), ng_keys_value(keys, "_tb_name")) : ROOT;
            if (pass > 0 && ng_text_is(ng_keys_value(keys, "_tb_type"), "_tb_group") && group != ROOT)
                b->outline->groups.items[group].parent =
                    find_container(b, ng_keys_value(keys, "_tb_group"), ng_keys_value(keys, "_tb_layer"));
        }
}

/// DEFAULT_LAYER if that prop has no children.
static size_t group_headed_by(const builder *b, ng_id id)
{
    const size_t *index = ng_table_find(&b->by_name, ng_id_key(id));
    return index != NULL ? *index : DEFAULT_LAYER;
}

static void add_parents(builder *b)
{
    const ng_world *world = b->world;
    add_group(b, 0, ng_text_of("Not attached"));
    for (size_t i = 0; i < world->children.by_parent.count; i++) {
        const ng_id id = ng_id_from_key(world->children.by_parent.keys[i]);
        if (!ng_world_has(world, id))
            continue;
        const size_t group =
            add_group(b, ng_id_key(id), ng_prop_class(world->level, &world->blobs, ng_world_prop(world, id)));
        b->outline->groups.items[group].head = id;
    }
    for (size_t i = DEFAULT_LAYER + 1; i < b->outline->groups.count; i++) {
        const ng_prop *parent =
            ng_world_parent(world, ng_world_prop(world, b->outline->groups.items[i].head));
        b->outline->groups.items[i].parent = parent != NULL ? group_headed_by(b, parent->id) : ROOT;
    }
}

static size_t first_group_of(builder *b, const ng_prop *prop)
{
    const ng_world *world = b->world;
    if (b->outline->settings.grouping == NG_BY_LAYER)
        return find_container(b, key_of(world, prop, "_tb_group"), key_of(world, prop, "_tb_layer"));
    if (b->outline->settings.grouping == NG_BY_PARENT)
        return group_headed_by(b, group_headed_by(b, prop->id) != DEFAULT_LAYER ? prop->id : prop->parent);
    const ng_text class_name = ng_prop_class(world->level, &world->blobs, prop);
    return add_group(b, ng_text_hash(class_name), class_name);
}

static bool has_word(const builder *b, const ng_prop *prop, size_t group, const char *word)
{
    static const char *const keys[] = {"targetname", "name", "target", "killtarget", "message", "model"};
    const ng_outline_group *groups = b->outline->groups.items;
    for (; group != ROOT; group = groups[group].parent)
        if (ng_text_contains(ng_text_of(groups[group].name.text), word))
            return true;
    for (size_t i = 0; i < NG_COUNT(keys); i++)
        if (ng_text_contains(key_of(b->world, prop, keys[i]), word))
            return true;
    return ng_text_contains(ng_prop_class(b->world->level, &b->world->blobs, prop), word);
}

/// ROOT if the search leaves it out.
static size_t group_of(builder *b, const ng_prop *prop)
{
    const size_t group = first_group_of(b, prop);
    ng_text words = ng_text_of(b->outline->settings.search.text);
    for (ng_text word; (word = ng_text_take_word(&words)).length > 0;)
        if (!has_word(b, prop, group, ng_name_from(word).text))
            return ROOT;
    return group;
}

static void add_member(void *context, const ng_prop *prop)
{
    builder *b = context;
    const bool is_plain = prop->entity == 0 && prop->data == 0 && !ng_prop_is_of_brushes(prop) &&
                          b->outline->settings.grouping != NG_BY_PARENT;
    if (is_plain && b->by_kind[prop->kind] == 0)
        b->by_kind[prop->kind] = group_of(b, prop) + 1;
    const size_t group = is_plain ? b->by_kind[prop->kind] - 1 : group_of(b, prop);
    if (group != ROOT) {
        NG_PUSH(b->members, (member){prop->id, group});
        b->outline->groups.items[group].own_count++;
    }
}

static int compare_names(const void *a, const void *b)
{
    const ng_outline_group *first = *(ng_outline_group *const *)a;
    const ng_outline_group *second = *(ng_outline_group *const *)b;
    if (ng_id_is_set(first->head) != ng_id_is_set(second->head))
        return ng_id_is_set(first->head) ? -1 : 1;
    int order = strcasecmp(first->name.text, second->name.text);
    order = order != 0 ? order : ng_id_compare(&first->head, &second->head);
    return order != 0 ? order : (first > second) - (first < second);
}

/// Each group's children go in the order of their names.
static void link_groups(ng_outline *outline)
{
    ng_outline_group *groups = outline->groups.items;
    NG_ARRAY(ng_outline_group *) sorted = {0};
    for (size_t i = ROOT + 1; i < outline->groups.count; i++)
        NG_PUSH(sorted, &groups[i]);
    NG_SORT(sorted, compare_names);
    for (size_t i = sorted.count; i-- > 0;) {
        ng_outline_group *parent = &groups[sorted.items[i]->parent];
        sorted.items[i]->next_sibling = parent->first_child;
        parent->first_child = (size_t)(sorted.items[i] - groups);
    }
    free(sorted.items);
}

/// Gives the group and those in it their ranges of ids, from `first`. Its own count starts again from 0.
// NOLINTNEXTLINE(misc-no-recursion): no deeper than DEEPEST
static void lay_out(ng_outline_group *groups, size_t index, size_t first, int depth)
{
    ng_outline_group *group = &groups[index];
    group->first = first;
    group->depth = depth;
    for (size_t child = group->first_child; child != ROOT; child = groups[child].next_sibling) {
        lay_out(groups, child, first + group->count, depth + 1);
        group->count += groups[child].count;
    }
    group->count += group->own_count;
    group->own_count = 0;
}

static void sort_into_groups(ng_outline *outline, const ng_world *world)
{
    builder b = {outline, world, NG_TABLE_OF(size_t),
                 .by_kind = ng_alloc(world->level->kinds.count + 1, sizeof(size_t))};
    outline->groups.count = 0;
    NG_PUSH(outline->groups, (ng_outline_group){.is_open = true});
    if (outline->settings.grouping != NG_BY_CLASS)
        (outline->settings.grouping == NG_BY_LAYER ? add_layers : add_parents)(&b);
    for (size_t group = DEFAULT_LAYER + 1; group < outline->groups.count; group++)
        if (is_too_deep(outline, group))
            outline->groups.items[group].parent = DEFAULT_LAYER;
    ng_world_visit_brush_entities(world, add_member, &b);
    for (size_t i = 0; i < world->props.count; i++)
        if (!ng_prop_is_of_brushes(ng_world_prop_at(world, i)))
            add_member(&b, ng_world_prop_at(world, i));
    link_groups(outline);
    lay_out(outline->groups.items, ROOT, 0, -1);
    NG_RESERVE(outline->ids, b.members.count + 1);
    outline->ids.count = b.members.count;
    for (size_t i = b.members.count; i-- > 0;) {
        ng_outline_group *group = &outline->groups.items[b.members.items[i].group];
        outline->ids.items[group->first + group->count - ++group->own_count] = b.members.items[i].id;
    }
    ng_table_free(&b.by_name);
    free(b.members.items);
    free(b.by_kind);
}

static size_t find_toggled(const ng_outline_settings *settings, int32_t key)
{
    size_t i = 0;
    while (i < NG_MOST_TOGGLED && settings->toggled[i] != key)
        i++;
    return i;
}

void ng_outline_toggle(ng_outline_settings *settings, int32_t key)
{
    const size_t place = find_toggled(settings, key);
    if (place < NG_MOST_TOGGLED) {
        settings->toggled[place] = 0;
        return;
    }
    const size_t gap = find_toggled(settings, 0); // with none, the oldest makes room
    memmove(settings->toggled + 1, settings->toggled, (gap - (gap == NG_MOST_TOGGLED)) * sizeof(int32_t));
    settings->toggled[0] = key;
}

// NOLINTNEXTLINE(misc-no-recursion): no deeper than DEEPEST
static void add_rows(ng_outline *outline, size_t parent)
{
    ng_outline_group *groups = outline->groups.items;
    for (size_t i = groups[parent].first_child; i != ROOT; i = groups[i].next_sibling) {
        ng_outline_group *group = &groups[i];
        group->is_open = (find_toggled(&outline->settings, group->key) < NG_MOST_TOGGLED) !=
                         (outline->settings.search.text[0] != '\0');
        if (group->count > 0)
            NG_PUSH(outline->rows, (ng_outline_row){i, NULL});
        if (!group->is_open)
            continue;
        add_rows(outline, i);
        ng_id *own = outline->ids.items + group->first + group->count - group->own_count;
        ng_sort(own, group->own_count, sizeof(ng_id), ng_id_compare);
        for (size_t k = 0; k < group->own_count; k++)
            if (!ng_id_equal(own[k], group->head))
                NG_PUSH(outline->rows, (ng_outline_row){i, &own[k]});
    }
}

static void count_flags(ng_outline *outline, const ng_filter *filter)
{
    for (size_t i = ROOT + 1; i < outline->groups.count; i++) {
        ng_outline_group *group = &outline->groups.items[i];
        group->hidden = group->locked = 0;
        for (size_t k = 0; k < group->count && filter != NULL; k++) {
            const uint32_t flags = ng_filter_flags(filter, outline->ids.items[group->first + k]);
            group->hidden += (flags & NG_UNSEEN) != 0;
            group->locked += (flags & NG_LOCKED) != 0;
        }
    }
}

/// Of all that the tree depends on, which is not where things are.
static uint64_t hash_contents(const ng_world *world)
{
    uint64_t sum = 1;
    for (size_t i = 0; i < world->props.count; i++) {
        const ng_prop *prop = ng_world_prop_at(world, i);
        if (!ng_prop_is_brush(prop) && prop->id.creator != NG_BRUSH_CREATOR)
            sum += ng_hash(ng_hash(ng_id_key(prop->id), ng_id_key(prop->parent)),
                           prop->data + (uint32_t)prop->kind);
    }
    return sum;
}

void ng_outline_update(ng_outline *outline, const ng_world *world, const ng_outline_settings *settings)
{
    const bool is_same_level = outline->level == world->level;
    const uint64_t contents =
        is_same_level && outline->world_hash == world->hash ? outline->contents : hash_contents(world);
    const bool regroups = !is_same_level || contents != outline->contents ||
                          settings->grouping != outline->settings.grouping ||
                          strcmp(settings->search.text, outline->settings.search.text) != 0;
    const bool unfolds = memcmp(settings->toggled, outline->settings.toggled, sizeof(settings->toggled)) != 0;
    const uint32_t filter_version = world->filter != NULL ? world->filter->version : 0;
    outline->level = world->level;
    outline->settings = *settings;
    outline->world_hash = world->hash;
    outline->contents = contents;
    if (regroups)
        sort_into_groups(outline, world);
    if (regroups || unfolds) {
        outline->rows.count = 0;
        add_rows(outline, ROOT);
    }
    if (regroups || filter_version != outline->filter_version)
        count_flags(outline, world->filter);
    outline->filter_version = filter_version;
}

ng_ids ng_outline_row_ids(const ng_outline *outline, ng_outline_row row)
{
    const ng_outline_group *group = &outline->groups.items[row.group];
    return row.member != NULL ? (ng_ids){row.member, 1}
                              : (ng_ids){outline->ids.items + group->first, group->count};
}
