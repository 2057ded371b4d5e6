#include "client/view/problems.h"

#include "shared/base/hash.h"
#include "shared/sim/events/selection.h"
#include "shared/sim/keys/entity_list.h"
#include "shared/sim/keys/key_roles.h"
#include "shared/sim/keys/key_text.h"
#include "shared/sim/keys/point_entity.h"
#include "shared/sim/world/world_brushes.h"

#include <stdio.h>
#include <string.h>

#define LONGEST_BRIEF_NAME 14
#define CRUCIFIED 1U
#define QUAKE_DOOR_KEYS (8U | 16U)
#define USE_ONLY 256U // in Half-Life

// An update looks at this many entities, of which one that has to be traced counts for more.
#define WORK_PER_UPDATE 4096
#define TRACING_WORK 128

/// Compilers take these, so definition files often lack them.
static const char compiler_classes[] = "worldspawn func_group func_detail* func_illusionary_visblocker "
                                       "misc_external_map func_instance* _*";

typedef struct known_location {
    ng_location location;
    ng_bounds reach; // of the rays that found it
} known_location;

static void forget_locations(ng_table *locations, ng_bounds changed)
{
    for (size_t i = locations->count; i-- > 0;)
        if (ng_bounds_meet(((const known_location *)ng_table_at(locations, i))->reach, changed))
            ng_table_remove(locations, locations->keys[i]);
}

static void start_pass(ng_problems *problems, const ng_world *world, const ng_link_graph *graph)
{
    if (problems->walls.world == NULL) {
        problems->walls = ng_walls_make(world);
        problems->locations = problems->met = NG_TABLE_OF(known_location);
        NG_EACH (ng_class_def *const, def, world->level->class_defs.classes)
            problems->has_definitions = problems->has_definitions || !(*def)->is_built_in;
    }
    forget_locations(&problems->locations, ng_walls_update(&problems->walls));
    problems->is_under_way = true;
    problems->next = problems->found.count = 0;
    problems->world_hash = world->hash;
    problems->graph_version = graph->version;
}

/// Quake's crucified zombies hang on walls.
static bool belongs_in_wall(const ng_world *world, const ng_prop *prop)
{
    const ng_point_entity entity = ng_point_entity_of(world->level, &world->blobs, prop);
    if (!ng_class_matches(entity.kind, "monster_zombie"))
        return false;
    ng_key_list list = ng_point_entity_keys(&entity);
    const uint32_t flags = ng_key_text_flags(ng_keys_value(ng_key_list_view(&list), "spawnflags"));
    ng_key_list_free(&list);
    return (flags & CRUCIFIED) != 0;
}

/// Returns the work that it took.
static size_t check_location(ng_problems *problems, const ng_world *world, const ng_prop *prop)
{
    const uint64_t key =
        ng_hash_bytes((uint32_t)prop->kind, &prop->pose.position, sizeof(prop->pose.position));
    const known_location *known = ng_table_find(&problems->locations, key);
    known_location *met = ng_table_put(&problems->met, key);
    if (known != NULL)
        *met = *known;
    else
        met->location = ng_walls_locate(&problems->walls, prop, &met->reach);
    const ng_location location = met->location;
    if (location == NG_OUTSIDE || (location == NG_IN_WALL && !belongs_in_wall(world, prop)))
        NG_PUSH(problems->found,
                (ng_map_problem){location == NG_IN_WALL ? NG_PROBLEM_IN_WALL : NG_PROBLEM_OUTSIDE,
                                 .entity = prop->id});
    return known != NULL ? 1 : TRACING_WORK;
}

static bool is_door(const ng_world *world, ng_id id)
{
    return ng_world_has(world, id) &&
           ng_matches_any(ng_prop_class(world->level, &world->blobs, ng_world_prop(world, id)),
                          "func_door func_door_rotating");
}

static bool is_unreferenced(const ng_link_graph *graph, ng_id id)
{
    return graph->unreferenced.count > 0 && bsearch(&id, graph->unreferenced.items, graph->unreferenced.count,
                                                    sizeof(ng_id), ng_id_compare) != NULL;
}

/// By a shot, with its team, with a key, or by the player's hand.
static bool opens_otherwise(const ng_world *world, const ng_prop *door)
{
    const ng_point_entity entity = ng_point_entity_of(world->level, &world->blobs, door);
    ng_key_list list = ng_point_entity_keys(&entity);
    const ng_keys keys = ng_key_list_view(&list);
    const uint32_t flags = entity.game == NG_GAME_HALF_LIFE ? USE_ONLY
                           : entity.game < NG_GAME_QUAKE_2  ? QUAKE_DOOR_KEYS
                                                            : 0;
    double health = 0;
    ng_keys_numbers(keys, "health", &health, 1);
    const bool opens = health > 0 || ng_keys_value(keys, "team").length > 0 ||
                       (ng_key_text_flags(ng_keys_value(keys, "spawnflags")) & flags) != 0;
    ng_key_list_free(&list);
    return opens;
}

/// Doors that touch open together.
static bool touches_fired_door(const ng_world *world, const ng_link_graph *graph, const ng_prop *door)
{
    const ng_bounds bounds = ng_bounds_grown(ng_world_prop_bounds(world, door), 1);
    NG_EACH (const ng_id, id, graph->named)
        if (is_door(world, *id) && !is_unreferenced(graph, *id) &&
            ng_bounds_meet(bounds, ng_world_prop_bounds(world, ng_world_prop(world, *id))))
            return true;
    return false;
}

/// Before Doom 3, a door that has a name does not open when a player comes near. Returns the work that it
/// took.
static size_t check_door(ng_problems *problems, const ng_world *world, const ng_link_graph *graph, ng_id id)
{
    if (world->level->keys.game >= NG_GAME_DOOM_3 || !is_unreferenced(graph, id) || !is_door(world, id))
        return 0;
    const ng_prop *door = ng_world_prop(world, id);
    if (!opens_otherwise(world, door) && !touches_fired_door(world, graph, door))
        NG_PUSH(problems->found, (ng_map_problem){NG_PROBLEM_UNFIRED_DOOR, .entity = id});
    return TRACING_WORK;
}

static size_t check_entity(ng_problems *problems, const ng_world *world, ng_id id)
{
    if (!ng_world_has(world, id))
        return 1;
    const ng_prop *prop = ng_world_prop(world, id);
    const ng_kind *kind = ng_prop_kind(world->level, prop);
    const ng_text class = ng_prop_class(world->level, &world->blobs, prop);
    if (problems->has_definitions && ng_kind_has_keys(kind) &&
        ng_class_defs_find(&world->level->class_defs, class) == NULL &&
        !ng_matches_any(class, compiler_classes))
        NG_PUSH(problems->found, (ng_map_problem){NG_PROBLEM_UNKNOWN_CLASS, .entity = id});
    return ng_kind_is_entity(kind) ? check_location(problems, world, prop) : 1;
}

static void finish_pass(ng_problems *problems, const ng_link_graph *graph)
{
    problems->list.count = 0;
    NG_EACH (const ng_broken_link, link, graph->broken)
        NG_PUSH(problems->list, (ng_map_problem){NG_PROBLEM_BROKEN_LINK, link->from, link->key, link->name});
    for (ng_problem_type type = NG_PROBLEM_UNFIRED_DOOR; type <= NG_PROBLEM_UNKNOWN_CLASS; type++)
        NG_EACH (const ng_map_problem, problem, problems->found)
            if (problem->type == type)
                NG_PUSH(problems->list, *problem);
    const ng_table old = problems->locations;
    problems->locations = problems->met;
    problems->met = old;
    ng_table_clear(&problems->met);
    problems->is_under_way = false;
}

void ng_problems_update(ng_problems *problems, const ng_world *world, const ng_link_graph *graph)
{
    // An edit does not restart a pass, or in a busy world none would end. Another pass follows it.
    if (!problems->is_under_way &&
        (problems->world_hash != world->hash || problems->graph_version != graph->version))
        start_pass(problems, world, graph);
    if (!problems->is_under_way)
        return;
    for (size_t work = 0; work < WORK_PER_UPDATE && problems->next < graph->entities.count;
         problems->next++) {
        const ng_id id = graph->entities.items[problems->next];
        work += check_door(problems, world, graph, id);
        work += check_entity(problems, world, id);
    }
    if (problems->next >= graph->entities.count)
        finish_pass(problems, graph);
}

void ng_problems_free(ng_problems *problems)
{
    free(problems->list.items);
    free(problems->found.items);
    ng_table_free(&problems->locations);
    ng_table_free(&problems->met);
    ng_walls_free(&problems->walls);
    *problems = (ng_problems){0};
}

ng_sentence ng_problem_brief(const ng_map_problem *problem)
{
    static const char *const texts[] = {[NG_PROBLEM_UNFIRED_DOOR] = "never opens",
                                        [NG_PROBLEM_IN_WALL] = "in a wall",
                                        [NG_PROBLEM_OUTSIDE] = "outside the map",
                                        [NG_PROBLEM_UNKNOWN_CLASS] = "unknown class"};
    char name[LONGEST_BRIEF_NAME + 1];
    ng_text_printable(ng_text_of(problem->name.text), name, sizeof(name));
    ng_sentence sentence;
    if (problem->type == NG_PROBLEM_BROKEN_LINK)
        snprintf(sentence.text, sizeof(sentence.text), "no \u201C%s%s\u201D", name,
                 strcmp(name, problem->name.text) != 0 ? "\u2026" : "");
    else
        snprintf(sentence.text, sizeof(sentence.text), "%s", texts[problem->type]);
    return sentence;
}

ng_sentence ng_problem_explain(const ng_map_problem *problem, const char *class)
{
    static const char *const texts[] = {
        [NG_PROBLEM_UNFIRED_DOOR] = "has a name, so it waits to be fired, but nothing targets it",
        [NG_PROBLEM_IN_WALL] = "is in a wall, where it may be stuck, removed or dark",
        [NG_PROBLEM_OUTSIDE] = "is outside the map, or beside a leak",
        [NG_PROBLEM_UNKNOWN_CLASS] = "is of a class that the game's definitions lack"};
    ng_sentence sentence;
    if (problem->type == NG_PROBLEM_BROKEN_LINK)
        snprintf(sentence.text, sizeof(sentence.text),
                 "This %s's %s names \u201C%s\u201D, but no entity has that name", class, problem->key.text,
                 problem->name.text);
    else
        snprintf(sentence.text, sizeof(sentence.text), "This %s %s", class, texts[problem->type]);
    return sentence;
}
