#include "shared/map/export/solid_versions.h"

#include "shared/base/hash.h"
#include "shared/map/compile/source.h"
#include "shared/map/write/solid_match.h"

/// In units. Rounding a plane moves a sharp corner by much more than the plane.
#define SEARCHED_DISTANCE 1.0

typedef struct ng_solid_version {
    double place; // by which they are sorted
    ng_prop prop;
    uint32_t follower; // if the prop is an entity, the number of a solid of it that is no prop
} version;

void ng_visit_prop_versions(const ng_world *world, ng_prop_visitor *visit, void *context)
{
    for (size_t i = 0; i < world->props.count; i++)
        visit(context, ng_world_prop_at(world, i));
    for (size_t i = 0; i < world->undo_steps.count; i++) {
        const ng_undo_step *step = *(ng_undo_step *const *)ng_table_at(&world->undo_steps, i);
        for (size_t j = 0; j < step->count; j++) {
            visit(context, &step->changes[j].before);
            visit(context, &step->changes[j].after);
        }
    }
}

typedef struct lister {
    ng_solid_versions *list;
    ng_table listed; // by a hash of what decides the shape
} lister;

static void add_version(lister *l, const ng_prop *prop, uint32_t follower)
{
    const uint64_t shape =
        ng_hash(ng_hash(ng_hash(prop->data, prop->entity), follower), ng_id_is_of_map(prop->id));
    char *is_listed = ng_table_put(&l->listed, ng_pose_hash(shape, prop->pose));
    if (!*is_listed)
        NG_PUSH(l->list->versions, (version){.prop = *prop, .follower = follower});
    *is_listed = true;
}

/// Its keys change how a Doom 3 entity's solids are written, and those that are no props follow its pose.
static void add_entity(lister *l, const ng_prop *entity)
{
    const ng_level *level = l->list->world->level;
    const ng_span solids =
        ng_level_shape(level, ng_prop_exists(entity) ? entity->entity : entity->id.serial)->solids;
    for (uint32_t number = solids.first; number < solids.first + solids.count; number++) {
        const ng_map_solid *solid = ng_level_solid(level, number);
        if (!ng_prop_exists(entity))
            ng_table_put(&l->list->replaced, number);
        else if (solid->hulls.count == 0)
            add_version(l, entity, number);
        else if (level->keys.game == NG_GAME_DOOM_3)
            add_version(l, &solid->original, 0);
    }
}

static void add_prop(void *context, const ng_prop *prop)
{
    lister *l = context;
    if (prop->id.creator == NG_BRUSH_CREATOR)
        ng_table_put(&l->list->replaced, prop->id.serial);
    if (ng_prop_is_brush(prop))
        add_version(l, prop, 0);
    else if (ng_prop_is_brush_entity(prop) || prop->id.creator == NG_MAP_CREATOR)
        add_entity(l, prop);
}

ng_solid_versions ng_solid_versions_make(const ng_world *world)
{
    ng_solid_versions versions = {world, .replaced = NG_TABLE_OF(char)};
    lister l = {&versions, NG_TABLE_OF(char)};
    ng_visit_prop_versions(world, add_prop, &l);
    ng_table_free(&l.listed);
    return versions;
}

void ng_solid_versions_free(ng_solid_versions *versions)
{
    free(versions->versions.items);
    ng_table_free(&versions->replaced);
    ng_map_free(&versions->map);
}

static ng_solid_edit edit_of(const ng_solid_versions *versions, const version *v)
{
    const ng_level *level = versions->world->level;
    if (v->follower == 0)
        return ng_solid_edit_of(versions->world->level, &versions->world->blobs, &versions->map, &v->prop);
    const ng_map_entity *entity = ng_entity_numbered(&versions->map, v->prop.entity);
    return entity != NULL ? ng_solid_edit_moved(level->texturing, &versions->map, entity,
                                                v->follower - ng_solid_number(entity, 0),
                                                ng_entity_motion(level, &v->prop))
                          : (ng_solid_edit){0};
}

/// How far it is along a direction in which few solids of a map are level with each other.
static double place_of(const ng_map *map, const ng_solid_edit *edit)
{
    ng_dvec point = edit->hull != NULL ? ng_solid_edit_middle(edit) : ng_dv(0, 0, 0);
    if (edit->patch != NULL)
        point = ng_affine_point(&edit->motion, map->points.items[edit->patch->first_point]);
    return ng_dot(point, ng_dv(0.7071, 0.5773, 0.4082));
}

static int compare_places(const void *a, const void *b)
{
    const version *first = a;
    const version *second = b;
    return (first->place > second->place) - (first->place < second->place);
}

static void sort_versions(ng_solid_versions *versions)
{
    ng_level_parse_source(versions->world->level, &versions->map);
    NG_EACH (version, v, versions->versions) {
        ng_solid_edit edit = edit_of(versions, v);
        v->place = place_of(&versions->map, &edit);
        ng_solid_edit_free(&edit);
    }
    NG_SORT(versions->versions, compare_places);
}

static size_t first_from(const ng_solid_versions *versions, double place)
{
    size_t low = 0;
    for (size_t high = versions->versions.count; low < high;) {
        const size_t middle = (low + high) / 2;
        if (versions->versions.items[middle].place < place)
            low = middle + 1;
        else
            high = middle;
    }
    return low;
}

static const version *find_version(const ng_solid_versions *versions, const ng_map *file,
                                   const ng_solid_edit *found)
{
    const double place = place_of(file, found);
    const size_t end = first_from(versions, place + SEARCHED_DISTANCE);
    for (size_t i = first_from(versions, place - SEARCHED_DISTANCE); i < end; i++) {
        ng_solid_edit edit = edit_of(versions, &versions->versions.items[i]);
        const bool is_same = ng_same_solid(&versions->map, &edit, file, found, NG_ROUNDING);
        ng_solid_edit_free(&edit);
        if (is_same)
            return &versions->versions.items[i];
    }
    return NULL;
}

bool ng_solid_versions_find(ng_solid_versions *versions, const ng_map *file, const ng_map_entity *entity,
                            uint32_t index)
{
    if (versions->versions.count == 0)
        return false;
    if (versions->map.entities.count == 0)
        sort_versions(versions);
    ng_solid_edit edit = ng_solid_edit_moved(versions->world->level->texturing, file, entity, index,
                                             ng_affine_move(ng_dv(0, 0, 0)));
    const version *found = find_version(versions, file, &edit);
    ng_solid_edit_free(&edit);
    if (found != NULL && (found->follower != 0 || ng_id_is_of_map(found->prop.id)))
        ng_table_put(&versions->replaced, found->follower != 0 ? found->follower : found->prop.id.serial);
    return found != NULL;
}
