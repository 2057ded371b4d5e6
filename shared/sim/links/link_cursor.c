#include "shared/sim/links/link_cursor.h"

#include "shared/sim/edit/cursor.h"
#include "shared/sim/edit/id_list.h"
#include "shared/sim/events/selection.h"
#include "shared/sim/parents/parent_hull.h"
#include "shared/sim/world/collision.h"
#include "shared/sim/world/filter.h"
#include "shared/sim/world/map_collision.h"

#include <assert.h>

#define MOST_PASSED 16

/// In units: far enough into a hull for the next trace to pass through it.
#define STEP_IN (1.0 / 32)

/// Unset if there is none before the first wall.
static ng_id first_not_selected(const ng_world *world, uint32_t player, ng_ray ray, ng_matters shown)
{
    double length = ng_world_trace_map(world, ray, 4.0 * NG_WORLD_LIMIT, !ng_world_is_cut(world)) + STEP_IN;
    for (int passed = 0; passed < MOST_PASSED && length > 0; passed++) {
        const ng_prop_trace trace = ng_world_trace_brush_entities(world, ray, length, shown);
        if (!ng_is_selected(world, player, trace.nearest))
            return trace.nearest;
        ray.origin = ng_ray_at(ray, trace.distance + STEP_IN);
        length -= trace.distance + STEP_IN;
    }
    return (ng_id){0};
}

ng_id ng_link_cursor(const ng_world *world, uint32_t player, const ng_status *status, ng_matters shown)
{
    const ng_id prop = ng_cursor_prop(world, status, NG_SIGHT_ALL);
    if (ng_id_is_set(prop))
        return prop;
    const ng_id nearest = ng_cursor_brush_entity(world, status, shown);
    if (!ng_is_selected(world, player, nearest))
        return nearest;
    const ng_id behind =
        first_not_selected(world, player, ng_world_cut_ray(world, ng_status_ray(status)), shown);
    return ng_id_is_set(behind) ? behind : nearest;
}

/// For a command with two parameters, of which the one at `place` is the id.
static ng_action action_on(ng_action_type type, ng_id target, size_t place, ng_text other)
{
    ng_buffer id = {0};
    ng_id_list_write(&(ng_ids){&target, ng_id_is_set(target)}, false, &id);
    ng_text words[] = {other, other};
    words[place] = ng_buffer_text(&id);
    ng_action action;
    ng_error error;
    const bool is_parsed = ng_action_parse(type, words, &action, &error);
    assert(is_parsed); // the step checks a key
    (void)is_parsed;
    ng_free(id.items);
    return action;
}

ng_action ng_link_action(ng_text key, ng_id target)
{
    return action_on(NG_ACTION_SET_TARGET, target, 1, key);
}

ng_action ng_attach_action_to(const ng_world *world, ng_id parent, const ng_ray *ray)
{
    ng_action action = action_on(NG_ACTION_ATTACH, parent, 0, ng_text_of("0"));
    const uint32_t hull = ray != NULL && ng_world_has(world, parent)
                              ? ng_parent_hull_on_ray(world, ng_world_prop(world, parent), *ray)
                              : 0;
    action.arguments.values[1] = hull <= UINT16_MAX ? (int32_t)hull : 0;
    return action;
}
