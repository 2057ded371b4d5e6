// A grid on the plane z = 0, for a map that has no brushes of its own to stand on.
#pragma once

#include "client/render/canvas/shader.h"

typedef struct ng_ground_grid {
    GLuint program, layout;
} ng_ground_grid;

bool ng_ground_grid_init(ng_ground_grid *grid, ng_error *error);

/// Among the see-through things. `step` is in units.
void ng_ground_grid_draw(const ng_ground_grid *grid, const ng_camera *camera, double step);
