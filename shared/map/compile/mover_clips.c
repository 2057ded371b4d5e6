#include "shared/map/compile/mover_clips.h"

// Spawn flags.
#define DOOR_STARTS_OPEN 1U
#define NOT_AT_SOME_SKILL (256U | 512U | 1024U)

// In units.
#define USUAL_LIP 8.0
#define SAFE_FALL 200.0 // the games drop an entity at most 256 as the level starts
#define BARRIER_RISE 1.0

/// In seconds. Monsters take their places up to this long after the level starts, and trains do not wait.
#define SETTLING_TIME 0.5
#define USUAL_SPEED 100.0

/// The way that a train goes in that time is blocked by this many copies of it.
#define TRAIN_COPIES 4

typedef struct path_corner {
    ng_dvec origin;
    ng_text target;
} path_corner;

ng_mover_clips ng_mover_clips_make(const ng_map *map, ng_level *level)
{
    ng_mover_clips clips = {map, level, NG_TABLE_OF(path_corner)};
    for (size_t i = map->entities.count; i-- > 0;) {
        const ng_map_entity *entity = &map->entities.items[i];
        const ng_text name = ng_map_value(map, entity, "targetname");
        ng_dvec origin;
        if (name.length > 0 && ng_map_numbers(map, entity, "origin", origin.axis, 3) &&
            ng_inside_world(origin))
            *(path_corner *)ng_table_put(&clips.corners, ng_text_hash(name)) =
                (path_corner){origin, ng_map_value(map, entity, "target")};
    }
    return clips;
}

void ng_mover_clips_free(ng_mover_clips *clips)
{
    ng_table_free(&clips->corners);
}

/// The games take a missing number as 0, and 0 as the default.
static double number_or(const ng_map *map, const ng_map_entity *entity, const char *key, double usual)
{
    double value = 0;
    ng_map_numbers(map, entity, key, &value, 1);
    return value != 0 ? ng_clamp(value, -NG_WORLD_LIMIT, NG_WORLD_LIMIT) : usual;
}

static bool has_flag(const ng_map *map, const ng_map_entity *entity, uint32_t flags)
{
    return ((uint32_t)fabs(number_or(map, entity, "spawnflags", 0)) & flags) != 0;
}

static bool may_be_absent(const ng_map *map, const ng_map_entity *entity)
{
    const ng_text name = ng_map_value(map, entity, "classname");
    return (map->game == NG_GAME_QUAKE || map->game == NG_GAME_QUAKE_2) &&
           ng_text_starts_with(name, "func_") &&
           !NG_TEXT_ANY(ng_text_starts_with, name, "func_group", "func_detail") &&
           (ng_text_is(name, "func_episodegate") || has_flag(map, entity, NOT_AT_SOME_SKILL));
}

/// NULL for what is no train, and in Quake 3, whose trains go by an origin brush.
static const path_corner *first_corner(const ng_mover_clips *clips, const ng_map_entity *entity)
{
    const ng_map *map = clips->map;
    return ng_text_is(ng_map_value(map, entity, "classname"), "func_train") && map->game != NG_GAME_QUAKE_3
               ? ng_table_find(&clips->corners, ng_text_hash(ng_map_value(map, entity, "target")))
               : NULL;
}

/// How far a train that needs no trigger goes before every entity has taken its place.
static ng_dvec early_travel(const ng_mover_clips *clips, const ng_map_entity *entity)
{
    const path_corner *first = first_corner(clips, entity);
    const path_corner *second =
        first != NULL ? ng_table_find(&clips->corners, ng_text_hash(first->target)) : NULL;
    if (second == NULL || ng_map_value(clips->map, entity, "targetname").length > 0)
        return ng_dv(0, 0, 0);
    const ng_dvec leg = ng_sub(second->origin, first->origin);
    const double distance = fabs(number_or(clips->map, entity, "speed", USUAL_SPEED)) * SETTLING_TIME;
    return ng_scale(ng_normalize(leg), ng_min(distance, ng_length(leg)));
}

static ng_dvec door_shift(const ng_map *map, const ng_map_entity *entity, ng_dvec size)
{
    const double angle = number_or(map, entity, "angle", 0);
    const ng_dvec way = ng_is_vertical_yaw(angle) ? ng_dv(0, 0, angle == -1 ? 1 : -1)
                                                  : ng_keys_axes(map->game, ng_map_keys(map, entity)).axis[0];
    const double lip = number_or(map, entity, "lip", map->game == NG_GAME_HALF_LIFE ? 0 : USUAL_LIP);
    return ng_scale(way, ng_dot(ng_abs(way), size) - lip);
}

/// From where the entity is built to where it starts.
static ng_dvec start_shift(const ng_mover_clips *clips, const ng_map_entity *entity, ng_bounds bounds)
{
    const ng_map *map = clips->map;
    const ng_text name = ng_map_value(map, entity, "classname");
    const ng_dvec size = ng_sub(bounds.high, bounds.low);
    const path_corner *corner = first_corner(clips, entity);
    if (corner != NULL) // Half-Life puts a train's middle there, and the Quakes its lowest corner
        return ng_sub(corner->origin, map->game == NG_GAME_HALF_LIFE ? ng_bounds_centre(bounds) : bounds.low);
    if (ng_text_is(name, "func_plat") && ng_map_value(map, entity, "targetname").length == 0)
        return ng_dv(0, 0, -number_or(map, entity, "height", size.z - USUAL_LIP));
    if (ng_text_is(name, "func_door") && has_flag(map, entity, DOOR_STARTS_OPEN))
        return door_shift(map, entity, size);
    return ng_dv(0, 0, 0);
}

static void add_shifted(ng_level *level, const ng_brush *brush, ng_dvec shift, ng_matter matter)
{
    const ng_hull *hull = brush->hull;
    ng_side sides[NG_HULL_MAX_SIDES];
    for (uint32_t i = 0; i < hull->side_count; i++)
        sides[i] = (ng_side){.plane = ng_body_plane(&(ng_body){hull, .origin = shift}, i)};
    ng_hull *shifted = ng_hull_create(sides, hull->side_count);
    if (shifted != NULL)
        ng_level_add_brush(level, shifted, matter)->solid = brush->solid;
}

void ng_mover_clips_add(ng_mover_clips *clips, const ng_map_entity *entity, size_t first_brush)
{
    ng_level *level = clips->level;
    if (clips->map->game > NG_GAME_QUAKE_3 || first_brush == level->brushes.count)
        return;
    ng_bounds bounds = ng_bounds_empty();
    for (size_t i = first_brush; i < level->brushes.count; i++)
        bounds = ng_bounds_union(bounds, level->brushes.items[i].hull->bounds);
    const ng_dvec shift = start_shift(clips, entity, bounds);
    const ng_dvec travel = early_travel(clips, entity);
    // What stands on a brush that starts a little lower falls onto it, but a monster may lose its footing.
    const bool is_gone =
        may_be_absent(clips->map, entity) || shift.x != 0 || shift.y != 0 || shift.z < -SAFE_FALL;
    for (size_t i = first_brush; i < level->brushes.count; i++) {
        const ng_brush brush = level->brushes.items[i];
        if (brush.matter != NG_MATTER_SOLID)
            continue;
        if (ng_length(shift) > 0)
            add_shifted(level, &brush, shift, NG_MATTER_CLIP);
        for (int copy = 1; copy <= TRAIN_COPIES && ng_length(travel) > 0; copy++)
            add_shifted(level, &brush, ng_along(shift, travel, (double)copy / TRAIN_COPIES),
                        NG_MATTER_BARRIER);
        if (is_gone || shift.z < 0)
            add_shifted(level, &brush, ng_dv(0, 0, BARRIER_RISE),
                        is_gone ? NG_MATTER_BARRIER : NG_MATTER_MONSTER_BARRIER);
    }
}
