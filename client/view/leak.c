#include "client/view/leak.h"

// In units.
#define USUAL_STRIDE 64.0
#define ABOVE_LINE 3.0 // on the line itself, it would be seen as a dot

#define MOST_STRIDES 100

void ng_leak_clear(ng_leak *leak)
{
    free(leak->corners.items);
    *leak = (ng_leak){0};
}

static double distance_to_entity(const ng_world *world, ng_dvec point)
{
    double nearest = HUGE_VAL;
    for (size_t i = 0; i < world->props.count; i++) {
        const ng_prop *prop = ng_world_prop_at(world, i);
        if (ng_prop_exists(prop) && ng_kind_is_entity(ng_prop_kind(world->level, prop)))
            nearest = ng_min(nearest, ng_distance(ng_point_vector(prop->pose.position), point));
    }
    return nearest;
}

void ng_leak_start_at_entity(ng_leak *leak, const ng_world *world)
{
    ng_polyline *corners = &leak->corners;
    if (distance_to_entity(world, corners->items[corners->count - 1]) <
        distance_to_entity(world, corners->items[0]))
        ng_polyline_reverse(corners, 0, corners->count);
}

double ng_leak_length(const ng_leak *leak)
{
    double length = 0;
    for (size_t i = 1; i < leak->corners.count; i++)
        length += ng_distance(leak->corners.items[i - 1], leak->corners.items[i]);
    return length;
}

size_t ng_leak_stop_count(const ng_leak *leak)
{
    return (size_t)ng_clamp(ceil(ng_leak_length(leak) / USUAL_STRIDE), 1, MOST_STRIDES);
}

static ng_dvec point_at(const ng_leak *leak, double distance)
{
    const ng_dvec *corners = leak->corners.items;
    for (size_t i = 1; i < leak->corners.count; i++) {
        const double length = ng_distance(corners[i - 1], corners[i]);
        if (distance < length)
            return ng_lerp(corners[i - 1], corners[i], distance / length);
        distance -= length;
    }
    return corners[leak->corners.count - 1];
}

ng_vantage ng_leak_step(ng_leak *leak, int32_t direction)
{
    const double count = (double)ng_leak_stop_count(leak);
    const double stride = ng_leak_length(leak) / count;
    leak->stop = (size_t)ng_clamp((double)leak->stop + direction, 1, count);
    const double distance = (double)(leak->stop - 1) * stride;
    const ng_dvec eye = ng_add(point_at(leak, distance), ng_dv(0, 0, ABOVE_LINE));
    return (ng_vantage){eye, ng_view_towards(ng_sub(point_at(leak, distance + stride), eye))};
}
