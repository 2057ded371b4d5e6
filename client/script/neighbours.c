#include "client/script/neighbours.h"

static ng_neighbourhood find_nearest(const ng_crowd *crowd, const ng_extra *own, ng_nearby *others)
{
    size_t count = 0;
    NG_EACH (const ng_extra, other, crowd->extras)
        if (other != own)
            others[count++] = (ng_nearby){
                {.creator = other->routine.view.player},
                ng_distance(ng_point_vector(own->routine.eye), ng_point_vector(other->routine.eye))};
    qsort(others, count, sizeof(*others), ng_nearby_compare);
    ng_neighbourhood nearest = {0};
    for (; nearest.count < count && nearest.count < NG_FULL_RATE_OTHERS; nearest.count++)
        nearest.players[nearest.count] = others[nearest.count].id.creator;
    return nearest;
}

void ng_neighbours_start(ng_neighbours *neighbours, const ng_crowd *crowd)
{
    ng_nearby *others = ng_alloc(crowd->extras.count, sizeof(*others));
    neighbours->count = 0;
    NG_EACH (const ng_extra, extra, crowd->extras)
        NG_PUSH(*neighbours, find_nearest(crowd, extra, others));
    free(others);
}

void ng_neighbours_free(ng_neighbours *neighbours)
{
    free(neighbours->items);
}

void ng_neighbours_hear(void *context, size_t index, const ng_snapshot *snapshot)
{
    const ng_neighbours *neighbours = context;
    if (index >= neighbours->count)
        return;
    ng_neighbourhood *nearest = &neighbours->items[index];
    nearest->snapshots++;
    ng_sightings others = snapshot->others;
    for (ng_sighting other; ng_sightings_next(&others, &other);)
        for (size_t i = 0; i < nearest->count; i++)
            nearest->sightings[i] += nearest->players[i] == other.player;
}

double ng_neighbours_least_share(const ng_neighbours *neighbours)
{
    double least = 1;
    NG_EACH (const ng_neighbourhood, nearest, *neighbours)
        for (size_t i = 0; i < nearest->count; i++)
            least = ng_min(least, nearest->sightings[i] / ng_max(nearest->snapshots, 1));
    return least;
}
