#include "tools/bench/edit_site.h"

#include "shared/map/load.h"
#include "shared/map/map_builder.h"
#include "shared/sim/world/collision.h"

#define LEAST_SIZE 16
#define HEADROOM 96

static bool is_in_sight(const ng_world *world, ng_edit_site site)
{
    const ng_dvec sight = ng_sub(site.top, site.eye);
    const ng_ray ray = {site.eye, ng_normalize(sight)};
    const ng_ray upwards = {ng_add(site.top, ng_dv(0, 0, 1)), ng_unit_axis(2)};
    return ng_level_trace(world->level, ray, NG_WORLD_LIMIT, false) > ng_length(sight) - 1 &&
           ng_level_trace(world->level, upwards, HEADROOM, false) == HEADROOM &&
           ng_id_equal(ng_world_trace_brushes(world, ray, NG_WORLD_LIMIT, NG_EVERY_MATTER).nearest,
                       site.brush);
}

/// Of those that will do it takes the nearest to the start, which is inside the map.
bool ng_edit_site_find(const ng_level *level, ng_edit_site *site, ng_error *error)
{
    ng_world *world = ng_world_create(level);
    double nearest = HUGE_VAL;
    NG_EACH (const ng_brush, brush, level->brushes) {
        const ng_bounds box = brush->hull->bounds;
        const ng_dvec size = ng_sub(box.high, box.low);
        const ng_dvec top = ng_dv(ng_bounds_centre(box).x, ng_bounds_centre(box).y, box.high.z);
        const ng_edit_site own = {{NG_BRUSH_CREATOR, brush->solid}, top, ng_add(top, ng_dv(-64, -48, 64))};
        const double distance = ng_distance(top, ng_point_vector(level->start_eye));
        if (brush->hull->is_box && ng_min(ng_min(size.x, size.y), size.z) >= LEAST_SIZE &&
            distance < nearest && is_in_sight(world, own)) {
            nearest = distance;
            *site = own;
        }
    }
    ng_world_destroy(world);
    return nearest < HUGE_VAL || ng_fail(error, "the map has no box whose top is in the open");
}

ng_level *ng_bench_small_level(ng_error *error)
{
    ng_map_builder map = ng_map_builder_begin();
    const ng_bounds room = {{{-256, -256, 0}}, {{256, 256, 256}}};
    for (int i = 0; i < 6; i++) {
        ng_bounds wall = room;
        wall.low.axis[i % 3] = i < 3 ? room.low.axis[i] - 16 : room.high.axis[i % 3];
        wall.high.axis[i % 3] = wall.low.axis[i % 3] + 16;
        ng_map_builder_add_box(&map, wall.low, wall.high, "stone");
    }
    for (int i = 0; i < 4; i++) {
        const ng_dvec corner = ng_dv(i % 2 == 0 ? -160 : 96, i < 2 ? -160 : 96, 0);
        ng_map_builder_add_box(&map, corner, ng_add(corner, ng_dv(64, 64, 32)), "wood");
    }
    ng_map_builder_finish(&map);
    ng_map_info info = {0};
    ng_level *level = ng_level_parse("room.map", ng_buffer_text(&map), &info, error);
    ng_warnings_free(&info.warnings);
    free(map.items);
    return level;
}
