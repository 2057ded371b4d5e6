#include "client/view/walls.h"

#include "shared/sim/keys/entity_list.h"
#include "shared/sim/keys/key_roles.h"
#include "shared/sim/world/world_brushes.h"

#define FAR (4.0 * NG_WORLD_LIMIT)

// In units.
#define TOUCHING 1e-9
#define ON_SURFACE 0.5 // a point that is no deeper in a brush
#define GRAZING 1.0    // the same for the side of a box
#define LIFTED 8.0     // games raise an entity a little before they drop it to the floor

#define MOST_SAMPLES 64
#define DIRECTIONS 14

/// The axes and the diagonals, each a little askew, so that no ray runs along a seam between brushes.
static ng_dvec direction_at(int index)
{
    const ng_dvec plain = index < 6 ? ng_scale(ng_unit_axis(index / 2), index % 2 == 0 ? 1 : -1)
                                    : ng_bounds_corner(ng_bounds_grown((ng_bounds){0}, 1), index - 6);
    return ng_normalize(ng_add(plain, ng_dv(0.0137, 0.0291, 0.0053)));
}

/// Of a brush entity. Doors and the like are no walls.
static bool is_wall_class(ng_text class)
{
    return ng_text_starts_with(class, "func_detail");
}

/// For a brush whose matter is that of clips, which the sky shares.
static bool is_sky(const ng_world *world, const ng_prop *brush)
{
    ng_brush_faces faces = {0};
    bool has_clip = false;
    if (ng_brush_read(world->level, &world->blobs, brush, &faces))
        NG_EACH (const ng_brush_face, face, faces)
            has_clip = has_clip || ng_text_contains(face->style.texture, "clip");
    free(faces.items);
    return !has_clip;
}

typedef struct edited_trace {
    const ng_world *world;
    ng_ray ray;
    double length; // as far as the nearest wall so far
    bool stops_at_sky;
} edited_trace;

static double trace_edited(void *context, uint64_t index)
{
    edited_trace *trace = context;
    const ng_world *world = trace->world;
    const ng_indexed_brush *brush = &world->brushes.brushes.items[index];
    const ng_prop *entity = ng_world_entity_of(world, &brush->prop);
    const ng_matter matter = brush->shape.matter;
    const double distance = ng_brush_shape_trace(world->level, &brush->shape, trace->ray, false);
    if (distance < trace->length &&
        (entity == NULL || is_wall_class(ng_prop_class(world->level, &world->blobs, entity))) &&
        (matter == NG_MATTER_SOLID ||
         (trace->stops_at_sky && matter == NG_MATTER_CLIP && is_sky(world, &brush->prop))))
        trace->length = distance;
    return trace->length;
}

/// Or else `length`. With `stops_at_sky`, the sky counts where it has been edited.
static double distance_to_wall(const ng_walls *walls, ng_ray ray, double length, bool stops_at_sky)
{
    const ng_world *world = walls->world;
    edited_trace trace = {world, ray,
                          ng_level_trace_unmasked(world->level, walls->is_no_wall, ray, length, false),
                          stops_at_sky};
    ng_bvh_trace(&world->brushes.edited.bvh, ray, trace.length, trace_edited, &trace);
    return trace.length;
}

static bool meets_wall(const ng_walls *walls, ng_ray ray, double length)
{
    return distance_to_wall(walls, ray, length, false) < length;
}

typedef struct sky_trace {
    const ng_world *world;
    ng_ray ray;
    double length;
} sky_trace;

/// The sky is among the clips.
static double trace_sky(void *context, uint64_t index)
{
    sky_trace *trace = context;
    const ng_brush *clip = &trace->world->level->clips.items[index];
    if (!clip->is_tool_brush && !ng_world_masks(trace->world, clip->solid))
        trace->length = ng_min(trace->length, ng_max(ng_hull_trace(clip->hull, &trace->ray), 0));
    return trace->length;
}

/// Grows `*reach` to hold the rays.
static int count_escapes(const ng_walls *walls, ng_dvec point, ng_bounds *reach)
{
    int count = 0;
    for (int i = 0; i < DIRECTIONS; i++) {
        const ng_ray ray = {point, direction_at(i)};
        sky_trace sky = {walls->world, ray, distance_to_wall(walls, ray, FAR, true)};
        if (sky.length == FAR)
            ng_bvh_trace(&walls->world->level->clip_tree, ray, FAR, trace_sky, &sky);
        count += sky.length == FAR;
        *reach = ng_bounds_including(*reach, ng_ray_at(ray, sky.length + ON_SURFACE));
    }
    return count;
}

static bool is_in_solid(const ng_walls *walls, ng_dvec point)
{
    return meets_wall(walls, (ng_ray){point, ng_unit_axis(2)}, TOUCHING);
}

/// Of the points just round this one.
static int count_in_solid(const ng_walls *walls, ng_dvec point)
{
    int count = 0;
    for (int i = 0; i < DIRECTIONS; i++)
        count += is_in_solid(walls, ng_along(point, direction_at(i), ON_SURFACE));
    return count;
}

static bool is_buried(const ng_walls *walls, ng_dvec point)
{
    return is_in_solid(walls, point) && count_in_solid(walls, point) == DIRECTIONS;
}

/// By rays from its middle to its corners and its sides.
static bool does_box_meet_wall(const ng_walls *walls, ng_bounds box)
{
    const ng_dvec centre = ng_bounds_centre(box);
    const ng_dvec half = ng_bounds_half(box);
    for (int i = 0; i < DIRECTIONS; i++) {
        const ng_dvec reach = i < 6 ? ng_scale(ng_unit_axis(i / 2), half.axis[i / 2] * (i % 2 == 0 ? 1 : -1))
                                    : ng_sub(ng_bounds_corner(box, i - 6), centre);
        if (meets_wall(walls, (ng_ray){centre, ng_normalize(reach)}, ng_length(reach)))
            return true;
    }
    return false;
}

/// A relay, a sound, a path's corner or a model does its job from inside a wall.
static bool is_in_wall(const ng_walls *walls, const ng_kind *kind, ng_dvec origin)
{
    if (kind->body.role < NG_BODY_ITEM)
        return ng_class_matches(kind, "light*") && !ng_class_matches(kind, "light_environment light_sun*") &&
               is_buried(walls, origin);
    ng_bounds box = ng_bounds_moved(ng_bounds_grown(kind->bounds, -GRAZING), origin);
    box.low.z += LIFTED;
    // With no definition its size is a guess.
    if (!kind->has_size ||
        ng_min(ng_min(box.high.x - box.low.x, box.high.y - box.low.y), box.high.z - box.low.z) <= 0)
        return is_buried(walls, ng_add(origin, ng_dv(0, 0, LIFTED)));
    return does_box_meet_wall(walls, box);
}

static bool is_outside(const ng_walls *walls, ng_dvec origin, ng_bounds *reach)
{
    if (walls->is_enclosed)
        return count_escapes(walls, origin, reach) > 0;
    const ng_bounds map = walls->bounds;
    return map.low.x <= map.high.x && (origin.x < map.low.x || origin.x > map.high.x ||
                                       origin.y < map.low.y || origin.y > map.high.y || origin.z < map.low.z);
}

ng_location ng_walls_locate(const ng_walls *walls, const ng_prop *entity, ng_bounds *reach)
{
    const ng_kind *kind = ng_prop_kind(walls->world->level, entity);
    const ng_dvec origin = ng_point_vector(entity->pose.position);
    *reach =
        ng_bounds_grown(ng_bounds_including(ng_bounds_moved(kind->bounds, origin), origin), LIFTED + GRAZING);
    if (is_in_wall(walls, kind, origin))
        return NG_IN_WALL;
    if (!is_outside(walls, origin, reach))
        return NG_WELL_PLACED;
    // A pillar's foot is often on the underside of a floor.
    return kind->body.role == NG_BODY_MODEL && count_in_solid(walls, origin) > 0 ? NG_WELL_PLACED
                                                                                 : NG_OUTSIDE;
}

static bool has_most_entities_enclosed(const ng_walls *walls)
{
    const ng_world *world = walls->world;
    const size_t stride = 1 + ng_world_prop_count(world) / MOST_SAMPLES;
    ng_bounds unused = ng_bounds_empty();
    int lead = 0;
    for (size_t i = 0, entities = 0; i < world->props.count; i++) {
        const ng_prop *prop = ng_world_prop_at(world, i);
        const ng_dvec origin = ng_point_vector(prop->pose.position);
        if (ng_kind_is_entity(ng_prop_kind(world->level, prop)) && entities++ % stride == 0 &&
            !is_in_solid(walls, origin))
            lead += count_escapes(walls, origin, &unused) == 0 ? 1 : -1;
    }
    return lead > 0;
}

static void follow_masks(ng_walls *walls)
{
    const ng_world *world = walls->world;
    for (uint32_t solid = 1; solid <= world->level->map_solids.count; solid++)
        walls->is_no_wall[solid] = walls->is_of_mover[solid] || ng_world_masks(world, solid);
    walls->changes = world->brushes.changes;
}

/// For a map that has not been enclosed so far.
static void follow_extent(ng_walls *walls)
{
    const ng_world *world = walls->world;
    for (size_t i = 0; i < world->props.count; i++)
        if (ng_prop_is_brush(ng_world_prop_at(world, i)))
            walls->bounds =
                ng_bounds_union(walls->bounds, ng_world_prop_bounds(world, ng_world_prop_at(world, i)));
    walls->is_enclosed = has_most_entities_enclosed(walls);
}

ng_walls ng_walls_make(const ng_world *world)
{
    const ng_level *level = world->level;
    const size_t count = level->map_solids.count + 1;
    ng_walls walls = {world, ng_alloc(count, sizeof(bool)), ng_alloc(count, sizeof(bool)),
                      .bounds = ng_level_bounds(level)};
    for (uint32_t number = 1; number < count; number++) {
        const ng_map_solid *solid = ng_level_solid(level, number);
        walls.is_of_mover[number] =
            ng_id_is_set(solid->original.parent) &&
            !is_wall_class(ng_text_of(ng_level_shape(level, solid->entity)->name.text));
    }
    follow_masks(&walls);
    follow_extent(&walls);
    return walls;
}

void ng_walls_free(ng_walls *walls)
{
    free(walls->is_of_mover);
    free(walls->is_no_wall);
    *walls = (ng_walls){0};
}

ng_bounds ng_walls_update(ng_walls *walls)
{
    const ng_world *world = walls->world;
    const ng_bounds changed = ng_brush_index_changed_since(&world->brushes, walls->changes);
    const bool has_changed = walls->changes != world->brushes.changes;
    if (has_changed)
        follow_masks(walls);
    // Where there are few entities, any one of them may decide whether the map is enclosed.
    if (walls->is_enclosed || (!has_changed && ng_world_prop_count(world) > MOST_SAMPLES))
        return changed;
    follow_extent(walls);
    return ng_bounds_grown((ng_bounds){0}, HUGE_VAL);
}
