#include "tools/bench/geometry/embree.h"

ng_embree *ng_embree_create(const ng_level *level)
{
    (void)level;
    return NULL;
}

void ng_embree_destroy(ng_embree *embree)
{
    (void)embree;
}

double ng_embree_trace(const ng_embree *embree, ng_ray ray, double length)
{
    (void)embree;
    (void)ray;
    return length;
}
