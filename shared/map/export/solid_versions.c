#include "shared/map/export/solid_versions.h"

#include "shared/base/hash.h"
#include "shared/map/compile/source.h"
#include "shared/map/write/face_match.h"
#include "shared/map/write/solid_edit.h"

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
        return ng_solid_edit_of(versions->world, &versions->map, &v->prop);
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

/// One solid, in the map that has its points.
typedef struct solid {
    const ng_map *map;
    const ng_solid_edit *edit;
} solid;

/// `motion` is what takes those of `known` to where they are now.
static bool has_same_points(const ng_dvec *known, const ng_affine *motion, const ng_dvec *found, size_t count)
{
    for (size_t i = 0; i < count; i++)
        if (ng_distance(ng_affine_point(motion, known[i]), found[i]) > NG_ROUNDING.distance)
            return false;
    return true;
}

static bool is_same_patch(solid known, solid found)
{
    const ng_map_patch *a = known.edit->patch;
    const ng_map_patch *b = found.edit->patch;
    return a->rows == b->rows && a->columns == b->columns && ng_is_same_key_value(a->texture, b->texture) &&
           has_same_points(&known.map->points.items[a->first_point], &known.edit->motion,
                           &found.map->points.items[b->first_point], (size_t)a->rows * a->columns);
}

static bool has_same_displacements(solid known, solid found)
{
    const ng_span own = known.edit->brush != NULL ? known.edit->brush->displacements : (ng_span){0};
    const ng_affine turn = {.linear = known.edit->motion.linear};
    bool is_same = own.count == found.edit->brush->displacements.count;
    for (uint32_t i = 0; i < own.count && is_same; i++) {
        const ng_map_displacement *a = &known.map->displacements.items[own.first + i];
        const ng_map_displacement *b =
            &found.map->displacements.items[found.edit->brush->displacements.first + i];
        const bool has_points = !known.edit->brush->is_hidden;
        is_same = a->width == b->width && a->elevation == b->elevation &&
                  has_points != found.edit->brush->is_hidden &&
                  (!has_points ||
                   has_same_points(&known.map->points.items[a->first_point], &turn,
                                   &found.map->points.items[b->first_point], (size_t)a->width * a->width));
    }
    return is_same;
}

static bool is_same_solid(solid known, solid found)
{
    if (known.edit->patch != NULL || found.edit->patch != NULL)
        return known.edit->patch != NULL && found.edit->patch != NULL && is_same_patch(known, found);
    return found.edit->hull != NULL &&
           ng_same_faces(&known.edit->now, &found.edit->now, ng_solid_edit_middle(found.edit), NG_ROUNDING) &&
           has_same_displacements(known, found);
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

static const version *find_version(const ng_solid_versions *versions, solid found)
{
    const double place = place_of(found.map, found.edit);
    const size_t end = first_from(versions, place + SEARCHED_DISTANCE);
    for (size_t i = first_from(versions, place - SEARCHED_DISTANCE); i < end; i++) {
        ng_solid_edit edit = edit_of(versions, &versions->versions.items[i]);
        const bool is_same = is_same_solid((solid){&versions->map, &edit}, found);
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
    const version *found = find_version(versions, (solid){file, &edit});
    ng_solid_edit_free(&edit);
    if (found != NULL && (found->follower != 0 || ng_id_is_of_map(found->prop.id)))
        ng_table_put(&versions->replaced, found->follower != 0 ? found->follower : found->prop.id.serial);
    return found != NULL;
}
