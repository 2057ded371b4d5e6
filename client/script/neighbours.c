#include "client/script/neighbours.h"

static ng_neighbourhood find_nearest(const ng_load_test *load_test, const ng_bot *own, ng_nearby *others)
{
    size_t count = 0;
    NG_EACH (const ng_bot, other, load_test->bots)
        if (other != own)
            others[count++] = (ng_nearby){
                {.creator = other->behaviour.client->player},
                ng_distance(ng_point_vector(own->behaviour.eye), ng_point_vector(other->behaviour.eye))};
    qsort(others, count, sizeof(*others), ng_nearby_compare);
    ng_neighbourhood nearest = {0};
    for (; nearest.count < count && nearest.count < NG_FULL_RATE_OTHERS; nearest.count++)
        nearest.players[nearest.count] = others[nearest.count].id.creator;
    return nearest;
}

void ng_neighbours_start(ng_neighbours *neighbours, const ng_load_test *load_test)
{
    ng_nearby *others = ng_alloc(load_test->bots.count, sizeof(*others));
    neighbours->count = 0;
    NG_EACH (const ng_bot, bot, load_test->bots)
        NG_PUSH(*neighbours, find_nearest(load_test, bot, others));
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
    ng_player_updates others = snapshot->others;
    for (ng_player_update other; ng_player_updates_next(&others, &other);)
        for (size_t i = 0; i < nearest->count; i++)
            nearest->player_updates[i] += nearest->players[i] == other.player;
}

double ng_neighbours_least_share(const ng_neighbours *neighbours)
{
    double least = 1;
    NG_EACH (const ng_neighbourhood, nearest, *neighbours)
        for (size_t i = 0; i < nearest->count; i++)
            least = ng_min(least, nearest->player_updates[i] / ng_max(nearest->snapshots, 1));
    return least;
}
