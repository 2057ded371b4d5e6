#include "shared/sim/marquee.h"

#include "shared/sim/selection.h"

/// In widget sizes; about 5 pixels.
#define SMALLEST_BOX 0.06
#define NEAREST_DEPTH 1e-3

typedef NG_ARRAY(ng_nearby) candidates;

/// On a screen at depth 1, with x left at 0. What is beside or behind the eye is far off its edge.
static ng_dvec on_screen(const ng_basis *view, ng_dvec direction)
{
    const ng_dvec local = ng_to_local(view, direction);
    return ng_scale(ng_dv(0, local.y, local.z), 1 / ng_max(local.x, NEAREST_DEPTH));
}

static ng_bounds box_of(const ng_status *status)
{
    const ng_basis view = ng_view_basis(status->stance.view);
    const ng_dvec from = on_screen(&view, ng_aim_direction(status->marquee.corner));
    const ng_dvec to = on_screen(&view, ng_aim_direction(status->stance.aim));
    return ng_bounds_union((ng_bounds){from, from}, (ng_bounds){to, to});
}

bool ng_marquee_is_drawn(const ng_status *status)
{
    const ng_bounds box = box_of(status);
    return status->marquee.is_open &&
           ng_distance(box.low, box.high) > SMALLEST_BOX * status->stance.widget_scale / NG_WIDGET_SCALE_ONE;
}

static bool is_in_sight(const ng_world *world, ng_dvec eye, const ng_prop *prop)
{
    const ng_bounds bounds = ng_prop_bounds(world->level, prop);
    const ng_dvec middle = ng_bounds_centre(bounds);
    const ng_dvec points[] = {middle, ng_along(middle, ng_unit_axis(2), 0.9 * ng_bounds_half(bounds).z)};
    for (size_t i = 0; i < NG_COUNT(points); i++) {
        const double length = ng_distance(eye, points[i]);
        if (ng_level_trace(world->level, (ng_ray){eye, ng_normalize(ng_sub(points[i], eye))}, length, true) >=
            length)
            return true;
    }
    return false;
}

/// With no box, every prop.
static candidates find_candidates(const ng_world *world, const ng_status *status, const ng_bounds *box)
{
    const ng_basis view = ng_view_basis(status->stance.view);
    candidates found = {0};
    for (size_t i = 0; i < world->props.count; i++) {
        const ng_prop *prop = ng_world_prop_at(world, i);
        const ng_dvec sight = ng_sub(ng_point_vector(prop->pose.position), ng_point_vector(status->eye));
        const ng_dvec at = on_screen(&view, sight);
        // A held prop is not drawn where it is committed, so a box passes over it.
        if (box == NULL ||
            (prop->holder == 0 && ng_dot(sight, view.axis[0]) > NEAREST_DEPTH && at.y >= box->low.y &&
             at.y <= box->high.y && at.z >= box->low.z && at.z <= box->high.z))
            NG_PUSH(found, (ng_nearby){prop->id, ng_length(sight)});
    }
    if (found.count > 0)
        qsort(found.items, found.count, sizeof(ng_nearby), ng_nearby_compare);
    return found;
}

static void fill(const ng_world *world, const ng_player *player, const ng_bounds *box, ng_haul *haul)
{
    const bool adds = ng_tool_has(player->status.stance.tool, NG_SWITCH_ADD);
    const size_t room = NG_MAX_SELECTION - (adds ? ng_selection_of(world, player->number).count : 0);
    const candidates found = find_candidates(world, &player->status, box);
    haul->count = 0;
    haul->is_cut_short = false;
    for (size_t i = 0; i < found.count && !haul->is_cut_short; i++) {
        const ng_id id = found.items[i].id;
        if ((adds && ng_is_selected(world, player->number, id)) ||
            (box != NULL &&
             !is_in_sight(world, ng_point_vector(player->status.eye), ng_world_prop(world, id))))
            continue;
        haul->is_cut_short = haul->count == room;
        if (!haul->is_cut_short)
            haul->ids[haul->count++] = id;
    }
    free(found.items);
}

void ng_marquee_haul(const ng_world *world, const ng_player *player, ng_haul *haul)
{
    const ng_bounds box = box_of(&player->status);
    fill(world, player, &box, haul);
}

void ng_haul_everything(const ng_world *world, const ng_player *player, ng_haul *haul)
{
    fill(world, player, NULL, haul);
}
