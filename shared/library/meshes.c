// The public calls that make meshes and height fields.
#include "shared/geometry/mesh.h"
#include "shared/math/problem.h"
#include "shared/math/validate.h"

#include <string.h>

#define VERTEX_SIZE (3 * sizeof(float))

static size_t vertex_index(const ng_mesh_desc *desc, size_t corner)
{
    if (desc->indices == NULL)
        return corner;
    if (desc->index_size == sizeof(uint16_t)) {
        uint16_t index = 0;
        memcpy(&index, (const char *)desc->indices + corner * sizeof(index), sizeof(index));
        return index;
    }
    uint32_t index = 0;
    memcpy(&index, (const char *)desc->indices + corner * sizeof(index), sizeof(index));
    return index;
}

static void read_vertex(const ng_mesh_desc *desc, size_t index, float vertex[3])
{
    const size_t stride = desc->vertex_stride > 0 ? desc->vertex_stride : VERTEX_SIZE;
    memcpy(vertex, (const char *)desc->vertices + index * stride, VERTEX_SIZE);
}

static bool read_mesh_triangle(const void *source, size_t index, ng_mesh_triangle *triangle)
{
    for (size_t i = 0; i < 3; i++)
        read_vertex(source, vertex_index(source, 3 * index + i), triangle->corners[i]);
    return true;
}

static bool is_near_origin(const float vertex[3])
{
    return ng_is_within(ng_dv(vertex[0], vertex[1], vertex[2]), NG_HULL_FARTHEST);
}

/// A vertex that no triangle uses may hold anything.
static ng_problem check_corners(const ng_mesh_desc *desc)
{
    for (size_t corner = 0; corner < 3 * desc->triangle_count; corner++) {
        const size_t index = vertex_index(desc, corner);
        if (index >= desc->vertex_count)
            return ng_problem_at(ng_out_of_range("desc.indices[]", "must be less than desc.vertex_count"),
                                 corner);
        float vertex[3];
        read_vertex(desc, index, vertex);
        if (!is_near_origin(vertex))
            return ng_problem_at(ng_out_of_range("desc.vertices[]", NG_RULE_NEAR_ORIGIN), index);
    }
    return NG_NO_PROBLEM;
}

ng_problem ng_check_mesh(const ng_mesh_desc *desc)
{
    if (desc == NULL || desc->vertices == NULL)
        return ng_missing(desc == NULL ? "desc" : "desc.vertices");
    if (!ng_is_zeroed(desc->reserved, sizeof(desc->reserved)))
        return ng_out_of_range("desc.reserved", NG_RULE_ZERO);
    if (desc->vertex_stride > 0 && (desc->vertex_stride < VERTEX_SIZE || desc->vertex_stride > UINT16_MAX))
        return ng_out_of_range("desc.vertex_stride", "must be 0, or from 12 to 65,535 bytes");
    if (desc->index_size != 0 && desc->index_size != sizeof(uint16_t) && desc->index_size != sizeof(uint32_t))
        return ng_out_of_range("desc.index_size", "must be 0, 2 or 4 bytes");
    if (desc->triangle_count == 0 || desc->triangle_count > NG_MESH_MAX_TRIANGLES)
        return ng_out_of_range("desc.triangle_count", "must be from 1 to 100,000,000");
    if (desc->indices == NULL && desc->vertex_count < 3 * desc->triangle_count)
        return ng_out_of_range("desc.vertex_count",
                               "must be three for each triangle, if there are no indices");
    const ng_problem problem = check_corners(desc);
    if (ng_is_problem(problem) || ng_mesh_has_area(read_mesh_triangle, desc, desc->triangle_count))
        return problem;
    return (ng_problem){NG_ERROR_NO_VOLUME, "desc.vertices", "must give some triangle an area", 0};
}

ng_result ng_hull_create_mesh(const ng_mesh_desc *desc, ng_hull **hull)
{
    const ng_result result = hull != NULL ? ng_check_mesh(desc).result : NG_ERROR_MISSING;
    if (result == NG_OK)
        *hull = ng_mesh_create(read_mesh_triangle, desc, desc->triangle_count);
    return result;
}

static ng_height_field_desc with_default_steps(ng_height_field_desc desc)
{
    ng_dvec *const steps[] = {&desc.column_step, &desc.row_step, &desc.height_step};
    for (int i = 0; i < 3; i++)
        if (ng_is_within(*steps[i], 0))
            *steps[i] = ng_unit_axis(i);
    return desc;
}

static ng_dvec sample_point(const ng_height_field_desc *desc, size_t sample)
{
    const size_t row = sample / desc->columns;
    const ng_dvec level =
        ng_along(ng_scale(desc->column_step, (double)(sample % desc->columns)), desc->row_step, (double)row);
    return ng_along(level, desc->height_step, desc->heights[sample]);
}

static size_t field_triangle_count(const ng_height_field_desc *desc)
{
    return 2 * (desc->columns - 1) * (desc->rows - 1);
}

/// Which heights a triangle has; false if it is in a hole.
static bool find_samples(const ng_height_field_desc *desc, size_t index, size_t samples[3])
{
    // The first bit of a cell's corner is the next column, and the second the next row.
    static const size_t corners[2][2][3] = {{{0, 1, 3}, {0, 3, 2}}, {{0, 1, 2}, {1, 3, 2}}};
    const size_t cell = index / 2;
    for (int i = 0; i < 3; i++) {
        const size_t corner = corners[desc->flips_diagonals][index % 2][i];
        samples[i] = cell + cell / (desc->columns - 1) + corner % 2 + corner / 2 * desc->columns;
    }
    return desc->holes == NULL || desc->holes[cell] == 0;
}

static bool read_field_triangle(const void *source, size_t index, ng_mesh_triangle *triangle)
{
    size_t samples[3];
    if (!find_samples(source, index, samples))
        return false;
    for (int i = 0; i < 3; i++) {
        const ng_dvec point = sample_point(source, samples[i]);
        for (int axis = 0; axis < 3; axis++)
            triangle->corners[i][axis] = (float)point.axis[axis];
    }
    return true;
}

static ng_problem check_steps(const ng_height_field_desc *desc)
{
    const char *const rule = "must be finite, and keep the field within a million of its origin";
    if (!ng_is_within(ng_scale(desc->column_step, (double)(desc->columns - 1)), NG_HULL_FARTHEST))
        return ng_out_of_range("desc.column_step", rule);
    if (!ng_is_within(ng_scale(desc->row_step, (double)(desc->rows - 1)), NG_HULL_FARTHEST))
        return ng_out_of_range("desc.row_step", rule);
    if (!ng_is_within(desc->height_step, NG_HULL_FARTHEST))
        return ng_out_of_range("desc.height_step", rule);
    const ng_dvec across = ng_cross(ng_normalize(desc->column_step), ng_normalize(desc->row_step));
    if (fabs(ng_dot(across, ng_normalize(desc->height_step))) < 1e-6)
        return ng_out_of_range("desc.height_step", "must not lie in one plane with the other two steps");
    return NG_NO_PROBLEM;
}

/// A height that has only holes round it may hold anything.
static ng_problem check_heights(const ng_height_field_desc *desc)
{
    for (size_t index = 0; index < field_triangle_count(desc); index++) {
        size_t samples[3];
        const bool is_used = find_samples(desc, index, samples);
        for (int i = 0; i < 3 && is_used; i++)
            if (!ng_is_within(ng_scale(desc->height_step, desc->heights[samples[i]]), NG_HULL_FARTHEST))
                return ng_problem_at(ng_out_of_range("desc.heights[]", NG_RULE_NEAR_ORIGIN), samples[i]);
    }
    if (ng_mesh_has_area(read_field_triangle, desc, field_triangle_count(desc)))
        return NG_NO_PROBLEM;
    return (ng_problem){NG_ERROR_NO_VOLUME, "desc.holes", "must leave some cell that has an area", 0};
}

ng_problem ng_check_height_field(const ng_height_field_desc *desc)
{
    if (desc == NULL || desc->heights == NULL)
        return ng_missing(desc == NULL ? "desc" : "desc.heights");
    if (!ng_is_zeroed(desc->reserved, sizeof(desc->reserved)))
        return ng_out_of_range("desc.reserved", NG_RULE_ZERO);
    if (desc->columns < 2 || desc->rows < 2)
        return ng_out_of_range(desc->columns < 2 ? "desc.columns" : "desc.rows", "must be at least 2");
    if (desc->rows - 1 > NG_MESH_MAX_TRIANGLES / 2 / (desc->columns - 1))
        return ng_out_of_range("desc.rows", "must make at most 50,000,000 cells with desc.columns");
    const ng_height_field_desc resolved = with_default_steps(*desc);
    const ng_problem problem = check_steps(&resolved);
    return ng_is_problem(problem) ? problem : check_heights(&resolved);
}

ng_result ng_hull_create_height_field(const ng_height_field_desc *desc, ng_hull **hull)
{
    const ng_result result = hull != NULL ? ng_check_height_field(desc).result : NG_ERROR_MISSING;
    if (result != NG_OK)
        return result;
    const ng_height_field_desc resolved = with_default_steps(*desc);
    *hull = ng_mesh_create(read_field_triangle, &resolved, field_triangle_count(desc));
    return NG_OK;
}
