#include "shared/map/map_builder.h"

ng_map_builder ng_map_builder_begin(void)
{
    ng_map_builder writer = {0};
    ng_buffer_print(&writer, "{\n\"classname\" \"worldspawn\"\n");
    return writer;
}

void ng_map_builder_add_brush(ng_map_builder *writer, const ng_dvec corners[8], const char *texture)
{
    static const int faces[6][3] = {{2, 0, 4}, {5, 1, 3}, {4, 0, 1}, {3, 2, 6}, {1, 0, 2}, {6, 4, 5}};
    ng_buffer_print(writer, "{\n");
    for (int face = 0; face < 6; face++) {
        for (int i = 2; i >= 0; i--) {
            ng_buffer_print(writer, "( ");
            ng_buffer_add_numbers(writer, corners[faces[face][i]].axis, 3, 9);
            ng_buffer_print(writer, " ) ");
        }
        ng_buffer_print(writer, "%s 0 0 0 1 1\n", texture);
    }
    ng_buffer_print(writer, "}\n");
}

void ng_map_builder_add_ramp(ng_map_builder *writer, ng_dvec low, ng_dvec high, double low_top,
                             const char *texture)
{
    ng_dvec corners[8];
    for (int i = 0; i < 8; i++)
        corners[i] = ng_bounds_corner((ng_bounds){low, high}, i);
    corners[4].z = corners[6].z = low_top;
    ng_map_builder_add_brush(writer, corners, texture);
}

void ng_map_builder_add_box(ng_map_builder *writer, ng_dvec low, ng_dvec high, const char *texture)
{
    ng_map_builder_add_ramp(writer, low, high, high.z, texture);
}

void ng_map_builder_add_wall(ng_map_builder *writer, ng_dvec from, ng_dvec to, double thickness,
                             const char *texture)
{
    const ng_dvec left = ng_normalize(ng_dv(from.y - to.y, to.x - from.x, 0));
    ng_dvec corners[8];
    for (int i = 0; i < 8; i++) {
        corners[i] = ng_along(i & 1 ? to : from, left, (i & 2 ? thickness : -thickness) / 2);
        corners[i].z = i & 4 ? to.z : from.z;
    }
    ng_map_builder_add_brush(writer, corners, texture);
}

void ng_map_builder_finish(ng_map_builder *writer)
{
    ng_buffer_print(writer, "}\n");
}
