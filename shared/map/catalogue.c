#include "shared/map/catalogue.h"

#include "shared/math/trig.h"

#define MAX_PRISM_SIDES 12

static void add_kind(ng_level *level, const char *name)
{
    ng_level_add_kind(level, ng_name_from(ng_text_of(name)));
}

static void add_box(ng_level *level, ng_dvec centre, ng_dvec half, uint32_t colour)
{
    ng_box_hull box;
    ng_box_hull_init(&box, ng_bounds_around(centre, half));
    for (size_t i = 0; i < NG_COUNT(box.sides); i++)
        box.sides[i].colour = colour;
    ng_level_add_kind_hull(level, ng_hull_create(box.sides, NG_COUNT(box.sides)));
}

static void add_legs(ng_level *level, ng_dvec corner, ng_dvec half, uint32_t colour)
{
    for (int i = 0; i < 4; i++)
        add_box(level, ng_dv(i & 1 ? corner.x : -corner.x, i & 2 ? corner.y : -corner.y, corner.z), half,
                colour);
}

static void add_barrel(ng_level *level)
{
    ng_side sides[MAX_PRISM_SIDES + 2] = {{{ng_dv(0, 0, 1), 20}, 0x3D6F94},
                                          {{ng_dv(0, 0, -1), 20}, 0x3D6F94}};
    for (int i = 0; i < MAX_PRISM_SIDES; i++) {
        const ng_sincos heading = ng_sincos_degrees(360.0 * i / MAX_PRISM_SIDES);
        sides[i + 2] = (ng_side){{ng_dv(heading.cos, heading.sin, 0), 14}, 0x4A88B4};
    }
    add_kind(level, "barrel");
    ng_level_add_kind_hull(level, ng_hull_create(sides, NG_COUNT(sides)));
}

static void add_table(ng_level *level)
{
    add_kind(level, "table");
    add_box(level, ng_dv(0, 0, 14), ng_dv(36, 22, 2), 0xB9744A);
    add_legs(level, ng_dv(31, 17, -2), ng_dv(2, 2, 14), 0x8A5536);
}

static void add_chair(ng_level *level)
{
    add_kind(level, "chair");
    add_box(level, ng_dv(0, 0, -2), ng_dv(10, 10, 1), 0x5FA67C);
    add_box(level, ng_dv(-9, 0, 9), ng_dv(1, 10, 10), 0x5FA67C);
    add_legs(level, ng_dv(8.5, 8.5, -11), ng_dv(1, 1, 8), 0x3F7356);
}

void ng_level_add_builtin_kinds(ng_level *level)
{
    const ng_dvec origin = ng_dv(0, 0, 0);
    add_kind(level, "crate");
    add_box(level, origin, ng_dv(16, 16, 16), 0xDDA04E);
    add_kind(level, "box");
    add_box(level, origin, ng_dv(8, 6, 5), 0xD0685A);
    add_barrel(level);
    add_kind(level, "plank");
    add_box(level, origin, ng_dv(48, 8, 1.5), 0xD9BC84);
    add_table(level);
    add_chair(level);
}
