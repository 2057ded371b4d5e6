#include "shared/sim/move/walk_collision.h"

#include "shared/math/trig.h"
#include "shared/sim/keys/entity_list.h"
#include "shared/sim/world/world_brushes.h"

/// In units. A door that is this thick, or thicker than it is tall, is a lift, a hatch or a bridge.
#define THINNEST_PLATFORM 64.0

/// A door's thickness is the least along so many headings.
#define DOOR_HEADINGS 8

typedef struct query {
    const ng_world *world;
    ng_body_visitor *visit;
    void *context;
} query;

/// It holds until any brush changes.
typedef struct door_shape {
    bool is_known, is_upright_and_thin;
    uint64_t brush_changes;
} door_shape;

typedef struct door_extents {
    ng_dvec directions[DOOR_HEADINGS + 1]; // the last is up
    ng_extent along[DOOR_HEADINGS + 1];
} door_extents;

static bool matter_stops_walkers(ng_matter matter)
{
    return matter == NG_MATTER_SOLID || matter == NG_MATTER_CLIP || matter == NG_MATTER_PLAYER_CLIP;
}

static void extend_door(void *context, const ng_body *body, uint64_t rank)
{
    (void)rank;
    door_extents *door = context;
    for (size_t i = 0; i < NG_COUNT(door->along); i++) {
        const ng_dvec direction = door->directions[i];
        door->along[i] = (ng_extent){
            ng_min(door->along[i].low, -ng_body_height(body, (ng_plane){ng_scale(direction, -1), 0})),
            ng_max(door->along[i].high, ng_body_height(body, (ng_plane){direction, 0}))};
    }
}

static bool is_upright_and_thin(const ng_world *world, ng_id entity)
{
    door_extents door;
    for (size_t i = 0; i < NG_COUNT(door.along); i++) {
        const ng_sincos heading = ng_sincos_degrees(180.0 * (double)i / DOOR_HEADINGS);
        door.directions[i] = i < DOOR_HEADINGS ? ng_dv(heading.cos, heading.sin, 0) : ng_unit_axis(2);
        door.along[i] = (ng_extent){HUGE_VAL, -HUGE_VAL};
    }
    ng_id_array members = {0};
    ng_world_members(world, entity, &members);
    NG_EACH (const ng_id, id, members)
        ng_world_visit_brush(world, ng_world_prop(world, *id), extend_door, &door);
    ng_free(members.items);
    double thickness = HUGE_VAL;
    for (size_t i = 0; i < DOOR_HEADINGS; i++)
        thickness = ng_min(thickness, door.along[i].high - door.along[i].low);
    const ng_extent height = door.along[DOOR_HEADINGS];
    return thickness < ng_min(height.high - height.low, THINNEST_PLATFORM);
}

static bool is_in_passable_door(const ng_world *world, const ng_prop *brush)
{
    const ng_prop *entity = ng_world_entity_of(world, brush);
    if (entity == NULL ||
        !ng_text_starts_with(ng_prop_class(world->level, &world->blobs, entity), "func_door"))
        return false;
    world->door_shapes->record_size = sizeof(door_shape);
    door_shape *shape = ng_table_put(world->door_shapes, ng_id_key(entity->id));
    if (!shape->is_known || shape->brush_changes != world->brushes.changes)
        *shape = (door_shape){true, is_upright_and_thin(world, entity->id), world->brushes.changes};
    return shape->is_upright_and_thin;
}

bool ng_brush_stops_walkers(const ng_world *world, const ng_prop *brush)
{
    return matter_stops_walkers(ng_world_brush_shape(world, brush).matter) &&
           !is_in_passable_door(world, brush);
}

static void visit_hull(const query *q, const ng_prop *brush, const ng_body *body, uint64_t rank)
{
    if (!is_in_passable_door(q->world, brush))
        q->visit(q->context, body, rank);
}

static void visit_solid(void *context, uint64_t item)
{
    const query *q = context;
    const ng_level *level = q->world->level;
    const ng_brush_index *index = &q->world->brushes;
    const ng_indexed_hull *edited = ng_brush_index_hull(index, level, item);
    if (edited != NULL) {
        const ng_body body = ng_indexed_hull_body(index, edited);
        visit_hull(q, &index->brushes.items[edited->brush].prop, &body, edited->rank);
    } else {
        const ng_brush *brush = &level->brushes.items[item];
        visit_hull(q, &ng_level_solid(level, brush->solid)->original, &(ng_body){.hull = brush->hull}, item);
    }
}

/// A clip of another matter than its solid only marks where the game will put a lift or a train.
static void visit_walking_clip(void *context, uint64_t item)
{
    const query *q = context;
    const ng_level *level = q->world->level;
    const ng_brush *clip = &level->clips.items[item];
    const ng_map_solid *solid = ng_level_solid(level, clip->solid);
    if (matter_stops_walkers(clip->matter) && clip->matter == solid->matter &&
        !ng_brush_is_masked(clip, q->world->is_masked))
        visit_hull(q, &solid->original, &(ng_body){.hull = clip->hull}, level->brushes.count + item);
}

static void visit_edited_clip(void *context, uint64_t item)
{
    const query *q = context;
    const ng_indexed_brush *clip = &q->world->brushes.brushes.items[item];
    if (clip->shape.matter == NG_MATTER_SOLID || !matter_stops_walkers(clip->shape.matter))
        return;
    for (uint32_t i = 0; i < ng_brush_hull_count(&clip->shape); i++) {
        const ng_body body = ng_brush_body(q->world->level, &clip->shape, i);
        visit_hull(q, &clip->prop, &body, ng_hull_rank(clip->prop.id, i));
    }
}

static void visit_walking_prop(void *context, uint64_t key)
{
    const query *q = context;
    const ng_level *level = q->world->level;
    const ng_prop *prop = ng_world_prop(q->world, ng_id_from_key(key));
    if (!ng_kind_is_entity(ng_prop_kind(level, prop)))
        ng_prop_visit(level, &q->world->blobs, prop, q->visit, q->context);
}

static void overlap_for_walking(const void *world_context, ng_bounds bounds, ng_body_visitor *visit,
                                void *context)
{
    const ng_world *world = world_context;
    query q = {world, visit, context};
    ng_bvh_overlap(ng_brush_index_solids(&world->brushes, world->level), bounds, visit_solid, &q);
    ng_bvh_overlap(&world->level->clip_tree, bounds, visit_walking_clip, &q);
    if (world->brushes.clip_count > 0)
        ng_bvh_overlap(&world->brushes.edited.bvh, bounds, visit_edited_clip, &q);
    ng_tree_overlap(&world->prop_tree, bounds, visit_walking_prop, &q);
    ng_tree_overlap(&world->held_tree, bounds, visit_walking_prop, &q);
}

ng_collision ng_walk_collision(const ng_world *world)
{
    return (ng_collision){world, .overlap = overlap_for_walking};
}
