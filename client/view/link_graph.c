#include "client/view/link_graph.h"

#include "shared/base/hash.h"
#include "shared/sim/events/selection.h"
#include "shared/sim/keys/entity_list.h"
#include "shared/sim/keys/key_text.h"
#include "shared/sim/links/name_index.h"
#include "shared/sim/world/filter.h"

/// Where more pairs than this are linked by one name, each entity gets a line or so, and not one to each
/// other.
#define MOST_PAIRS 256

// A large world is read less often, so that on average a frame reads no more than these.
#define PROPS_PER_UPDATE 32768
#define ENTITIES_PER_UPDATE 2048

typedef struct named_entity {
    ng_text name;
    ng_id id;
    ng_game game;
} named_entity;

typedef struct builder {
    const ng_world *world;
    ng_link_graph *graph;
    NG_ARRAY(named_entity) sorted; // the names, and then in Source the classes
    ng_span names, classes;
} builder;

static int compare_named(const void *a, const void *b)
{
    const named_entity *first = a;
    const named_entity *second = b;
    const int order = ng_compare_names(first->game, first->name, second->name);
    return order != 0 ? order : ng_id_compare(&first->id, &second->id);
}

static ng_span sort_from(builder *b, size_t first)
{
    qsort(b->sorted.items + first, b->sorted.count - first, sizeof(named_entity), compare_named);
    return (ng_span){(uint32_t)first, (uint32_t)(b->sorted.count - first)};
}

/// The first in `span` whose name, cut to `longest`, compares to `name` as `least` or higher.
static uint32_t bound(const builder *b, ng_span span, ng_text name, size_t longest, int least)
{
    while (span.count > 0) {
        const uint32_t half = span.count / 2;
        const named_entity *middle = &b->sorted.items[span.first + half];
        const ng_text cut = {middle->name.start,
                             middle->name.length < longest ? middle->name.length : longest};
        span = ng_compare_names(middle->game, cut, name) < least
                   ? (ng_span){span.first + half + 1, span.count - half - 1}
                   : (ng_span){span.first, half};
    }
    return span.first;
}

static ng_span find(const builder *b, ng_span among, ng_text name)
{
    const bool is_prefix = b->world->level->keys.game == NG_GAME_SOURCE && name.start[name.length - 1] == '*';
    name.length -= is_prefix;
    const size_t longest = is_prefix ? name.length : SIZE_MAX;
    const uint32_t first = bound(b, among, name, longest, 0);
    return (ng_span){first, bound(b, among, name, longest, 1) - first};
}

/// Whether the game may find something by that name, though no entity of the map has it.
static bool needs_no_entity(const ng_level *level, ng_text name)
{
    double numbers[3];
    if (ng_text_to_numbers(name, numbers, 3)) // such as Doom 3's "light_target"
        return true;
    if (level->keys.game == NG_GAME_DOOM_3)
        return ng_text_is(name, "player1");
    // The second is an instance's parameter, and the third may be in an instance.
    return level->keys.game == NG_GAME_SOURCE && (ng_matches_any(name, "!* $* @* player 0 -1") ||
                                                  ng_class_defs_find(&level->class_defs, name) != NULL);
}

static ng_link_type type_of(const builder *b, const ng_mention *mention, ng_span to)
{
    const ng_world *world = b->world;
    const ng_prop *first = ng_world_prop(world, b->sorted.items[to.first].id);
    if (ng_id_is_set(mention->output))
        return NG_LINK_OUTPUT;
    if (ng_text_starts_with(mention->line.name, "kill"))
        return NG_LINK_KILL;
    if (ng_text_starts_with(ng_prop_class(world->level, &world->blobs, first), "path_"))
        return NG_LINK_PATH;
    return mention->role == NG_ROLE_TARGET_AS_KEY || ng_text_contains(mention->line.name, "target")
               ? NG_LINK_TARGET
               : NG_LINK_OTHER;
}

static ng_name decoded(ng_text text)
{
    ng_buffer utf_8 = {0};
    ng_key_text_decode(text, &utf_8);
    const ng_name name = ng_name_from(ng_buffer_text(&utf_8));
    free(utf_8.items);
    return name;
}

static void add_reference(const builder *b, const ng_mention *mention)
{
    const bool is_guess = mention->role == NG_ROLE_MAYBE_TARGET;
    ng_span to = find(b, b->names, mention->name);
    if (to.count == 0 && !is_guess)
        to = find(b, b->classes, mention->name);
    if (to.count > 0)
        NG_PUSH(b->graph->references, (ng_reference){mention->prop, type_of(b, mention, to), to});
    else if (!is_guess && !needs_no_entity(b->world->level, mention->name))
        NG_PUSH(b->graph->broken,
                (ng_broken_link){mention->prop, decoded(mention->line.name), decoded(mention->name)});
}

static int compare_groups(const ng_reference *a, const ng_reference *b)
{
    if (a->to.first != b->to.first)
        return a->to.first < b->to.first ? -1 : 1;
    return a->to.count != b->to.count ? (a->to.count < b->to.count ? -1 : 1) : (int)a->type - (int)b->type;
}

static int compare_references(const void *a, const void *b)
{
    const int order = compare_groups(a, b);
    return order != 0 ? order
                      : ng_id_compare(&((const ng_reference *)a)->from, &((const ng_reference *)b)->from);
}

static void list_unreferenced(ng_link_graph *graph, ng_span names)
{
    ng_table seen = NG_TABLE_OF(char);
    NG_EACH (const ng_reference, reference, graph->references) {
        if (reference > graph->references.items && compare_groups(reference - 1, reference) == 0)
            continue;
        for (uint32_t i = 0; i < reference->to.count; i++)
            ng_table_put(&seen, ng_id_key(graph->named.items[reference->to.first + i]));
    }
    graph->unreferenced.count = 0;
    for (uint32_t i = 0; i < names.count; i++)
        if (ng_table_find(&seen, ng_id_key(graph->named.items[names.first + i])) == NULL)
            NG_PUSH(graph->unreferenced, graph->named.items[names.first + i]);
    NG_SORT(graph->unreferenced, ng_id_compare);
    ng_table_free(&seen);
}

static void read_keys(ng_link_graph *graph, const ng_world *world)
{
    const ng_game game = world->level->keys.game;
    ng_name_index index = ng_name_index_make(world);
    builder b = {world, graph, .names = {0}};
    NG_RESERVE(b.sorted, index.entities.count + 1);
    graph->entities.count = graph->named.count = graph->references.count = graph->broken.count = 0;
    NG_EACH (const ng_mention, mention, index.mentions)
        if (mention->role == NG_ROLE_NAME)
            NG_PUSH(b.sorted, (named_entity){mention->name, mention->prop, game});
    b.names = sort_from(&b, 0);
    NG_EACH (const ng_prop *, prop, index.entities) {
        NG_PUSH(graph->entities, (*prop)->id);
        if (game == NG_GAME_SOURCE)
            NG_PUSH(b.sorted,
                    (named_entity){ng_prop_class(world->level, &world->blobs, *prop), (*prop)->id, game});
    }
    b.classes = sort_from(&b, b.names.count);
    NG_EACH (const named_entity, entity, b.sorted)
        NG_PUSH(graph->named, entity->id);
    NG_EACH (const ng_mention, mention, index.mentions)
        if (mention->role != NG_ROLE_NAME)
            add_reference(&b, mention);
    NG_SORT(graph->references, compare_references);
    list_unreferenced(graph, b.names);
    graph->version++;
    free(b.sorted.items);
    ng_name_index_free(&index);
}

/// The entities at one end of a group of links.
typedef struct link_end {
    NG_ARRAY(ng_id) ids[2]; // those that are not selected, and those that are
} link_end;

static void add_to_end(link_end *end, const ng_world *world, uint32_t player, ng_id id)
{
    if (!ng_world_has(world, id) || ng_world_hides(world, id) ||
        ng_prop_kind(world->level, ng_world_prop(world, id))->freedom == NG_FIXED)
        return;
    const bool is_selected = ng_is_selected(world, player, id);
    const size_t count = end->ids[is_selected].count;
    if (count == 0 || !ng_id_equal(end->ids[is_selected].items[count - 1], id))
        NG_PUSH(end->ids[is_selected], id);
}

static void add_lines(ng_link_lines *lines, ng_ids from, ng_ids to, ng_link_type type)
{
    const size_t pairs = from.count * to.count;
    const bool has_all = pairs <= MOST_PAIRS;
    const size_t count = has_all ? pairs : from.count > to.count ? from.count : to.count;
    for (size_t i = 0; i < count; i++) {
        const ng_link_line line = {from.items[i % from.count],
                                   to.items[has_all ? i / from.count : i % to.count], type};
        if (!ng_id_equal(line.from, line.to))
            NG_PUSH(*lines, line);
    }
}

static void add_group_lines(ng_link_graph *graph, const link_end *from, const link_end *to, ng_link_type type)
{
    for (int i = 0; i < 2; i++)
        for (int k = 0; k < 2; k++)
            add_lines(i + k > 0 ? &graph->selected : &graph->lines,
                      (ng_ids){from->ids[i].items, from->ids[i].count},
                      (ng_ids){to->ids[k].items, to->ids[k].count}, type);
}

static void list_lines(ng_link_graph *graph, const ng_world *world, uint32_t player)
{
    const ng_reference *references = graph->references.items;
    link_end from = {0};
    link_end to = {0};
    graph->lines.count = graph->selected.count = 0;
    for (size_t end = 0; end < graph->references.count;) {
        const ng_reference *first = &references[end];
        from.ids[0].count = from.ids[1].count = to.ids[0].count = to.ids[1].count = 0;
        for (; end < graph->references.count && compare_groups(first, &references[end]) == 0; end++)
            add_to_end(&from, world, player, references[end].from);
        for (uint32_t i = 0; i < first->to.count; i++)
            add_to_end(&to, world, player, graph->named.items[first->to.first + i]);
        add_group_lines(graph, &from, &to, first->type);
    }
    for (int i = 0; i < 2; i++) {
        free(from.ids[i].items);
        free(to.ids[i].items);
    }
}

/// Of all that names depend on, which is not where things are. An original that has only been moved counts
/// for nothing, as it did before it had a row.
static uint64_t hash_keys(const ng_world *world)
{
    uint64_t sum = 1;
    for (size_t i = 0; i < world->props.count; i++) {
        const ng_prop *prop = ng_world_prop_at(world, i);
        const bool is_as_in_map =
            prop->id.creator == NG_MAP_CREATOR && prop->data == 0 && ng_prop_exists(prop);
        const bool is_deleted_entity = prop->kind == NG_DELETED_KIND && prop->id.creator == NG_MAP_CREATOR;
        if (!is_as_in_map && (is_deleted_entity || ng_prop_may_have_names(world->level, prop)))
            sum += ng_hash(ng_hash(ng_id_key(prop->id), prop->data), (uint32_t)prop->kind);
    }
    return sum;
}

static void follow_keys(ng_link_graph *graph, const ng_world *world)
{
    if (graph->updates_to_skip > 0) {
        graph->updates_to_skip--;
    } else if (graph->version == 0 || graph->world_hash != world->hash) {
        const uint64_t keys_hash = hash_keys(world);
        if (keys_hash != graph->keys_hash)
            read_keys(graph, world);
        graph->updates_to_skip =
            world->props.count / PROPS_PER_UPDATE +
            (keys_hash != graph->keys_hash ? graph->entities.count / ENTITIES_PER_UPDATE : 0);
        graph->keys_hash = keys_hash;
        graph->world_hash = world->hash;
    }
}

void ng_link_graph_update(ng_link_graph *graph, const ng_world *world, uint32_t player)
{
    follow_keys(graph, world);
    const ng_ids selection = ng_selection_of(world, player);
    uint64_t view_hash = ng_hash(graph->version, world->filter != NULL ? 1ULL + world->filter->version : 0);
    for (size_t i = 0; i < selection.count; i++)
        view_hash = ng_hash(view_hash, ng_id_key(selection.items[i]));
    if (view_hash != graph->view_hash)
        list_lines(graph, world, player);
    graph->view_hash = view_hash;
}

void ng_link_graph_free(ng_link_graph *graph)
{
    free(graph->entities.items);
    free(graph->named.items);
    free(graph->references.items);
    free(graph->broken.items);
    free(graph->unreferenced.items);
    free(graph->lines.items);
    free(graph->selected.items);
    *graph = (ng_link_graph){0};
}
