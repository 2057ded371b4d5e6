#include "shared/placer/sightlines.h"

#include "shared/placer/surface.h"

void ng_sightlines_init(ng_sightlines *sight, const ng_collision *collision, const ng_place_rules *rules,
                        ng_dvec eye)
{
    sight->collision = collision;
    sight->rules = rules;
    sight->eye = eye;
    sight->was_blocked = sight->has_occluder = false;
}

bool ng_sightlines_can_see(ng_sightlines *sight, ng_dvec point)
{
    const double length = ng_distance(sight->eye, point);
    const ng_ray ray = {sight->eye, ng_normalize(ng_sub(point, sight->eye))};
    if (length == 0)
        return true;
    if (sight->has_occluder) {
        const double entry = ng_body_trace(&sight->occluder.body, ray);
        if (entry > 0 && entry < length)
            return false;
    }
    const double hit = sight->collision->trace(sight->collision->world, ray, length);
    if (hit >= length)
        return true;
    if (sight->was_blocked) // not after the first blocked ray, since the second usually gets through
        sight->has_occluder =
            ng_surface_solid(sight->collision, sight->rules, ray, hit, length, &sight->occluder);
    sight->was_blocked = true;
    return false;
}
