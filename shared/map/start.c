#include "shared/map/start.h"

#define EYE_ABOVE_ORIGIN 22.0
#define EYE_ABOVE_FLOOR 64.0

/// Enough to put the middle of the screen on the floor, where the work is.
#define START_PITCH (-15.0)

static bool start_at_entity(ng_level *level, const ng_map *map, const ng_map_entity *entity)
{
    ng_dvec origin;
    if (!ng_text_to_numbers(ng_map_value(map, entity, "origin"), origin.axis, 3))
        return false;
    double angles[3];
    if (!ng_text_to_numbers(ng_map_value(map, entity, "angles"), angles, 3) &&
        !ng_text_to_numbers(ng_map_value(map, entity, "angle"), &angles[1], 1))
        angles[1] = 0;
    level->start_eye = ng_point_from(ng_add(origin, ng_dv(0, 0, EYE_ABOVE_ORIGIN)));
    level->start_view = ng_view_from(angles[1], START_PITCH);
    return true;
}

/// Above the widest floor that has headroom.
static void start_on_geometry(ng_level *level)
{
    level->start_eye = ng_point_from(ng_dv(0, 0, EYE_ABOVE_FLOOR));
    level->start_view = ng_view_from(45, START_PITCH);
    double best = 0;
    NG_EACH (const ng_brush, brush, level->brushes) {
        const ng_bounds bounds = brush->hull->bounds;
        const ng_dvec centre = ng_bounds_centre(bounds);
        const ng_ray upwards = {ng_dv(centre.x, centre.y, bounds.high.z + 1), ng_unit_axis(2)};
        // A roof is as wide as the floor under it, so the lower one wins a tie.
        const double score =
            ng_bounds_half(bounds).x * ng_bounds_half(bounds).y + (NG_WORLD_LIMIT - centre.z) / 1e3;
        if (score > best && ng_level_trace(level, upwards, EYE_ABOVE_FLOOR, false) == EYE_ABOVE_FLOOR) {
            best = score;
            level->start_eye = ng_point_from(ng_ray_at(upwards, EYE_ABOVE_FLOOR - 2));
        }
    }
}

void ng_level_choose_start(ng_level *level, const ng_map *map)
{
    static const char *const preferred[] = {"info_player_start", "info_player_deathmatch",
                                            "info_player_coop"};
    for (size_t i = 0; i < NG_COUNT(preferred); i++)
        NG_EACH (const ng_map_entity, entity, map->entities)
            if (ng_text_is(ng_map_value(map, entity, "classname"), preferred[i]) &&
                start_at_entity(level, map, entity))
                return;
    NG_EACH (const ng_map_entity, entity, map->entities)
        if (ng_text_starts_with(ng_map_value(map, entity, "classname"), "info_player_") &&
            start_at_entity(level, map, entity))
            return;
    start_on_geometry(level);
}
