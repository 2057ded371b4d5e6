#include "tools/bench/geometry/bullet.h"

ng_bullet *ng_bullet_create(void)
{
    return NULL;
}

void ng_bullet_destroy(ng_bullet *bullet)
{
    (void)bullet;
}

void ng_bullet_add_solid(ng_bullet *bullet, const double *corners, size_t corner_count)
{
    (void)bullet, (void)corners, (void)corner_count;
}

void ng_bullet_add_mesh(ng_bullet *bullet, const float *corners, size_t triangle_count)
{
    (void)bullet, (void)corners, (void)triangle_count;
}

void ng_bullet_finish(ng_bullet *bullet)
{
    (void)bullet;
}

double ng_bullet_trace(const ng_bullet *bullet, const double origin[3], const double direction[3],
                       double length)
{
    (void)bullet, (void)origin, (void)direction;
    return length;
}

bool ng_bullet_is_lodged(ng_bullet *bullet, const double centre[3], const double half[3],
                         const double heading[3], double touching)
{
    (void)bullet, (void)centre, (void)half, (void)heading, (void)touching;
    return false;
}
