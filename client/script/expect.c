#include "client/script/expect.h"

#define TOLERANCE 0.125

bool ng_expect_prop(const ng_scene *scene, ng_dvec position, ng_error *failure)
{
    if (ng_world_prop_count(scene->world) == 0)
        return ng_fail(failure, "expected a prop at %g %g %g, but there are no props", position.x, position.y,
                       position.z);
    ng_dvec nearest = ng_dv(HUGE_VAL, 0, 0);
    for (size_t i = 0; i < scene->world->props.count; i++) {
        const ng_prop *prop = ng_world_prop_at(scene->world, i);
        const ng_dvec drawn = ng_scene_prop_pose(scene, prop).position;
        if (!ng_prop_is_of_brushes(prop) && ng_distance(drawn, position) < ng_distance(nearest, position))
            nearest = drawn;
    }
    return ng_distance(nearest, position) <= TOLERANCE ||
           ng_fail(failure, "expected a prop at %.10g %.10g %.10g, but the nearest is at %.3f %.3f %.3f",
                   position.x, position.y, position.z, nearest.x, nearest.y, nearest.z);
}

bool ng_expect_props(const ng_scene *scene, size_t count, ng_error *failure)
{
    const size_t found = ng_world_prop_count(scene->world);
    return found == count ||
           ng_fail(failure, "expected %zu prop%s, but found %zu", count, ng_plural(count), found);
}

bool ng_expect_selected(const ng_scene *scene, size_t count, ng_error *failure)
{
    const size_t found = ng_selection_of(scene->world, scene->player).count;
    return found == count || ng_fail(failure, "expected %zu selected, but found %zu", count, found);
}

bool ng_expect_corrections(const ng_client *client, size_t count, ng_error *failure)
{
    const ng_client_stats stats = ng_client_statistics(client);
    const char *field = stats.last_misprediction;
    return stats.mispredictions == count ||
           ng_fail(failure, "expected %zu correction%s so far, but found %zu%s%s", count, ng_plural(count),
                   (size_t)stats.mispredictions, field != NULL ? ", the last of " : "",
                   field != NULL ? field : "");
}
