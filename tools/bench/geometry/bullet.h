// Convex solids and meshes in Bullet. The arguments are plain arrays, since the project's headers are not
// C++.
#pragma once

#include <stdbool.h>
#include <stddef.h>

#ifdef __cplusplus
extern "C" {
#endif

typedef struct ng_bullet ng_bullet;

/// NULL in a build without Bullet.
ng_bullet *ng_bullet_create(void);
void ng_bullet_destroy(ng_bullet *bullet);

/// `corners` holds x, y and z for each.
void ng_bullet_add_solid(ng_bullet *bullet, const double *corners, size_t corner_count);

/// `corners` holds x, y and z, three times for each triangle.
void ng_bullet_add_mesh(ng_bullet *bullet, const float *corners, size_t triangle_count);

/// Rebuilds its tree for speed, once every solid is in.
void ng_bullet_finish(ng_bullet *bullet);

/// The distance to the first solid, or `length`.
double ng_bullet_trace(const ng_bullet *bullet, const double origin[3], const double direction[3],
                       double length);

/// Whether an upright box, whose own x axis is `heading`, is more than `touching` deep in a solid.
bool ng_bullet_is_lodged(ng_bullet *bullet, const double centre[3], const double half[3],
                         const double heading[3], double touching);

#ifdef __cplusplus
}
#endif
