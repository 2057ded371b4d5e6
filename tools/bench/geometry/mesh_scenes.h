// Finely divided meshes, for the benchmark and the tests. They are in map units, with Z up.
#pragma once

#include "shared/base/hash.h"
#include "shared/geometry/mesh.h"

/// 5 cm.
#define NG_FINE_CELL 1.6

typedef NG_ARRAY(ng_mesh_triangle) ng_soup;

/// How far a surface is moved along its normal, and its points at random on top of that.
typedef struct ng_relief {
    double hills; // the steepest slope of smooth ones
    double noise; // likewise, from point to point
} ng_relief;

/// A parallelogram from `corner`, in cells of about this size. Its triangles are wound at random.
void ng_soup_add_sheet(ng_soup *soup, ng_dvec corner, ng_dvec u, ng_dvec v, double cell, ng_relief relief);

/// Its six faces.
void ng_soup_add_box(ng_soup *soup, ng_bounds box, double cell, ng_relief relief);

void ng_soup_add_ball(ng_soup *soup, ng_dvec centre, double radius, double cell);

/// Level, at height 0.
void ng_soup_add_ground(ng_soup *soup, double half_width, double cell, ng_relief relief);

#define NG_YARD_HALF_WIDTH 128

/// What stands in a yard: walls, a narrow passage, a pillar, a table, a low block and stairs.
size_t ng_yard_boxes(const ng_bounds **boxes);

/// The ground and the boxes.
void ng_soup_add_yard(ng_soup *soup, double cell, ng_relief relief);

/// From an eye in the open, at some point on or beside what stands in the yard.
ng_ray ng_yard_ray(ng_random *random);

ng_mesh_desc ng_soup_desc(const ng_soup *soup);
