#include "client/view/walls.h"

#include "shared/sim/keys/key_roles.h"

#define FAR (4.0 * NG_WORLD_LIMIT)

// In units.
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

static bool meets_wall(const ng_walls *walls, ng_ray ray, double length)
{
    return ng_level_trace_unmasked(walls->level, walls->is_no_wall, ray, length, false) < length;
}

typedef struct sky_trace {
    const ng_level *level;
    ng_ray ray;
    bool is_met;
} sky_trace;

/// The sky is among the clips.
static double trace_sky(void *context, uint64_t index)
{
    sky_trace *trace = context;
    const ng_brush *clip = &trace->level->clips.items[index];
    trace->is_met = trace->is_met || (!clip->is_tool_brush && ng_hull_trace(clip->hull, &trace->ray) < FAR);
    return trace->is_met ? 0 : FAR;
}

static int count_escapes(const ng_walls *walls, ng_dvec point)
{
    int count = 0;
    for (int i = 0; i < DIRECTIONS; i++) {
        sky_trace sky = {walls->level, {point, direction_at(i)}, false};
        if (meets_wall(walls, sky.ray, FAR))
            continue;
        ng_bvh_trace(&walls->level->clip_tree, sky.ray, FAR, trace_sky, &sky);
        count += !sky.is_met;
    }
    return count;
}

static bool is_in_solid(const ng_walls *walls, ng_dvec point)
{
    return ng_level_trace_unmasked(walls->level, walls->is_no_wall, (ng_ray){point, ng_unit_axis(2)}, 1,
                                   false) <= 0;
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

static bool is_outside(const ng_walls *walls, ng_dvec origin)
{
    if (walls->is_enclosed)
        return count_escapes(walls, origin) > 0;
    const ng_bounds map = walls->bounds;
    return map.low.x <= map.high.x && (origin.x < map.low.x || origin.x > map.high.x ||
                                       origin.y < map.low.y || origin.y > map.high.y || origin.z < map.low.z);
}

ng_location ng_walls_locate(const ng_walls *walls, const ng_prop *entity)
{
    const ng_kind *kind = ng_prop_kind(walls->level, entity);
    const ng_dvec origin = ng_point_vector(entity->pose.position);
    if (is_in_wall(walls, kind, origin))
        return NG_IN_WALL;
    if (!is_outside(walls, origin))
        return NG_WELL_PLACED;
    // A pillar's foot is often on the underside of a floor.
    return kind->body.role == NG_BODY_MODEL && count_in_solid(walls, origin) > 0 ? NG_WELL_PLACED
                                                                                 : NG_OUTSIDE;
}

static bool has_most_entities_enclosed(const ng_walls *walls)
{
    const ng_level *level = walls->level;
    int lead = 0;
    for (size_t i = 0; i < level->initial_props.count; i += 1 + level->initial_props.count / MOST_SAMPLES) {
        const ng_prop *prop = &level->initial_props.items[i];
        const ng_dvec origin = ng_point_vector(prop->pose.position);
        if (ng_kind_is_entity(ng_prop_kind(level, prop)) && !is_in_solid(walls, origin))
            lead += count_escapes(walls, origin) == 0 ? 1 : -1;
    }
    return lead > 0;
}

static bool is_detail(const ng_level *level, uint32_t solid)
{
    const ng_kind *shape = ng_level_shape(level, ng_level_solid(level, solid)->entity);
    return ng_text_starts_with(ng_text_of(shape->name.text), "func_detail");
}

/// Doors and the like are no walls.
static bool is_wall(const ng_level *level, uint32_t solid)
{
    return !ng_id_is_set(ng_level_solid(level, solid)->original.parent) || is_detail(level, solid);
}

ng_walls ng_walls_make(const ng_level *level)
{
    ng_walls walls = {level, ng_alloc(level->map_solids.count + 1, sizeof(bool)), ng_level_bounds(level),
                      false};
    for (uint32_t solid = 1; solid <= level->map_solids.count; solid++)
        walls.is_no_wall[solid] = !is_wall(level, solid);
    walls.is_enclosed = has_most_entities_enclosed(&walls);
    return walls;
}

void ng_walls_free(ng_walls *walls)
{
    free(walls->is_no_wall);
    *walls = (ng_walls){0};
}

bool ng_walls_update(ng_walls *walls, const ng_world *world)
{
    bool has_changed = false;
    for (uint32_t solid = 1; solid <= world->level->map_solids.count; solid++) {
        const bool is_no_wall = !is_wall(world->level, solid) || ng_world_masks(world, solid);
        has_changed = has_changed || is_no_wall != walls->is_no_wall[solid];
        walls->is_no_wall[solid] = is_no_wall;
    }
    return has_changed;
}
