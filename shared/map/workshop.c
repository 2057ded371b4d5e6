// A hall open to the south and west, with one of everything that troubles a placer, and an empty
// side room to furnish.
#include "shared/map/workshop.h"

#include "shared/map/map_builder.h"

#include <string.h>

#define NORTH_WALL 384.0
#define EAST_WALL 448.0
#define OPEN_EDGE (-640.0)
#define PARTITION (-352.0)
#define SIDE_ROOM_SOUTH 128.0
#define DOORWAY 240.0
#define PLATFORM (EAST_WALL - 96)

static void write_room(ng_map_builder *map)
{
    ng_map_builder_add_box(map, ng_dv(PARTITION, OPEN_EDGE, -16), ng_dv(EAST_WALL + 16, NORTH_WALL + 16, 0),
                           "floor");
    ng_map_builder_add_box(map, ng_dv(OPEN_EDGE, OPEN_EDGE, -16), ng_dv(PARTITION, SIDE_ROOM_SOUTH, 0),
                           "floor");
    ng_map_builder_add_box(map, ng_dv(OPEN_EDGE, NORTH_WALL, 0), ng_dv(EAST_WALL + 16, NORTH_WALL + 16, 192),
                           "plaster");
    ng_map_builder_add_box(map, ng_dv(EAST_WALL, OPEN_EDGE, 0), ng_dv(EAST_WALL + 16, NORTH_WALL, 192),
                           "plaster");
}

static void write_side_room(ng_map_builder *map)
{
    const double height = 128;
    ng_map_builder_add_box(map, ng_dv(OPEN_EDGE, SIDE_ROOM_SOUTH, -16), ng_dv(PARTITION, NORTH_WALL + 16, 0),
                           "rock_flagstones");
    ng_map_builder_add_box(map, ng_dv(OPEN_EDGE - 8, SIDE_ROOM_SOUTH, -16),
                           ng_dv(OPEN_EDGE, NORTH_WALL + 16, height), "plaster");
    ng_map_builder_add_box(map, ng_dv(PARTITION, SIDE_ROOM_SOUTH, 0),
                           ng_dv(PARTITION + 8, DOORWAY - 28, height), "plaster");
    ng_map_builder_add_box(map, ng_dv(PARTITION, DOORWAY + 28, 0), ng_dv(PARTITION + 8, NORTH_WALL, height),
                           "plaster");
    ng_map_builder_add_box(map, ng_dv(PARTITION, DOORWAY - 28, 96),
                           ng_dv(PARTITION + 8, DOORWAY + 28, height), "plaster");
    // A strip of ceiling, to hang things from.
    ng_map_builder_add_box(map, ng_dv(OPEN_EDGE - 8, 296, height), ng_dv(PARTITION + 8, 308, height + 6),
                           "wood_beam");
}

static void write_table(ng_map_builder *map, ng_dvec low, ng_dvec high)
{
    ng_map_builder_add_box(map, ng_dv(low.x, low.y, high.z - 4), high, "wood_top");
    for (int i = 0; i < 4; i++) {
        const ng_dvec foot = ng_dv(i & 1 ? high.x - 8 : low.x + 4, i & 2 ? high.y - 8 : low.y + 4, 0);
        ng_map_builder_add_box(map, foot, ng_add(foot, ng_dv(4, 4, high.z - 4)), "metal_leg");
    }
}

/// Three bays, of which the first fits a crate exactly.
static void write_shelves(ng_map_builder *map, double west)
{
    static const double uprights[] = {0, 36, 120, 204};
    const double front = NORTH_WALL - 40;
    for (size_t i = 0; i < NG_COUNT(uprights); i++)
        ng_map_builder_add_box(map, ng_dv(west + uprights[i], front, 0),
                               ng_dv(west + uprights[i] + 4, NORTH_WALL, 136), "metal_frame");
    for (size_t bay = 0; bay + 1 < NG_COUNT(uprights); bay++)
        for (int shelf = 1; shelf <= 3; shelf++)
            ng_map_builder_add_box(map, ng_dv(west + uprights[bay] + 4, front, shelf * 44 - 4),
                                   ng_dv(west + uprights[bay + 1], NORTH_WALL, shelf * 44), "wood_shelf");
}

static void write_stairs_and_ramps(ng_map_builder *map)
{
    ng_map_builder_add_box(map, ng_dv(PLATFORM, -128, 0), ng_dv(EAST_WALL, 160, 64), "brick_platform");
    for (int step = 1; step < 8; step++)
        ng_map_builder_add_box(map, ng_dv(PLATFORM - 16 * (8 - step), 64, 0),
                               ng_dv(PLATFORM - 16 * (7 - step), 160, 8 * step), "rock_step");
    ng_map_builder_add_ramp(map, ng_dv(PLATFORM - 152, -40, -8), ng_dv(PLATFORM, 48, 64), 0, "copper_ramp");
    ng_map_builder_add_ramp(map, ng_dv(PLATFORM - 80, -128, -8), ng_dv(PLATFORM, -56, 64), 0, "copper_ramp");
    ng_map_builder_add_ramp(map, ng_dv(EAST_WALL - 56, -256, -8), ng_dv(EAST_WALL, -160, 96), 0,
                            "rock_too_steep");
}

static void write_awkward_walls(ng_map_builder *map)
{
    ng_map_builder_add_wall(map, ng_dv(-224, 224, 0), ng_dv(-224, NORTH_WALL, 112), 1, "metal_sheet");
    // With the north wall, this makes a corner of about 25 degrees.
    ng_map_builder_add_wall(map, ng_dv(240, 284, 0), ng_dv(EAST_WALL, NORTH_WALL, 112), 8, "brick_wedge");
}

ng_buffer ng_workshop_source(void)
{
    ng_map_builder map = ng_map_builder_begin();
    write_room(&map);
    write_side_room(&map);
    write_table(&map, ng_dv(-160, 208, 0), ng_dv(-32, 272, 40));
    write_table(&map, ng_dv(64, 200, 0), ng_dv(160, 264, 24));
    write_shelves(&map, -24);
    write_stairs_and_ramps(&map);
    write_awkward_walls(&map);
    ng_map_builder_finish(&map);
    return map;
}

/// Standing on the floor, with the middle of its bounds above `foot`.
static void add_initial_prop(ng_level *level, const char *name, ng_dvec foot, double yaw_degrees)
{
    const int32_t kind = ng_level_find_kind(level, ng_text_of(name));
    foot.z -= level->kinds.items[kind].bounds.low.z;
    ng_level_add_prop(level, (ng_prop){.kind = kind,
                                       .pose = {ng_point_from(foot),
                                                .rotation = ng_view_rotation(ng_view_from(yaw_degrees, 0))}});
}

void ng_workshop_furnish(ng_level *level)
{
    level->start_eye = ng_point_from(ng_dv(-96, -176, 126));
    level->start_view = ng_view_from(60, -15);
    add_initial_prop(level, "drawer", ng_dv(-192, NORTH_WALL - 14, 0), 270);
    add_initial_prop(level, "lift", ng_dv(216, NORTH_WALL - 28, 0), 270);
    add_initial_prop(level, "door", ng_dv(PARTITION + 4, DOORWAY, 0), 0);
}

bool ng_level_is_workshop(const ng_level *level)
{
    ng_buffer source = ng_workshop_source();
    const bool is_same =
        source.count == level->source.count && memcmp(source.items, level->source.items, source.count) == 0;
    free(source.items);
    return is_same;
}
