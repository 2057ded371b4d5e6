#include "client/view/ortho.h"

#include "shared/sim/world/filter.h"
#include "shared/sim/world/map_collision.h"
#include "shared/sim/world/world_brushes.h"

#define LEAST_ZOOM 0.02
#define MOST_ZOOM 32.0
#define SELECTION_SHARE 0.65 // of the view's height
#define CUT_GAP 32.0         // before the selection

ng_view ng_ortho_view(const ng_ortho *ortho)
{
    return ng_view_from(ortho->projection == NG_SIDE ? 180 : 90, ortho->projection == NG_TOP ? -90 : 0);
}

ng_camera ng_ortho_camera(const ng_ortho *ortho, double width, double height)
{
    ng_camera camera = ng_camera_make(ng_point_from(ortho->centre), ng_ortho_view(ortho), width, height);
    camera.zoom = ortho->zoom;
    return camera;
}

ng_plane ng_ortho_cut(const ng_ortho *ortho)
{
    const ng_dvec forward = ng_view_basis(ng_ortho_view(ortho)).axis[0];
    return (ng_plane){forward, ng_dot(forward, ortho->centre)};
}

void ng_ortho_move(ng_ortho *ortho, ng_dvec offset)
{
    const ng_basis basis = ng_view_basis(ng_ortho_view(ortho));
    ortho->centre = ng_add(ortho->centre, ng_to_world(&basis, offset));
    for (int i = 0; i < 3; i++)
        ortho->centre.axis[i] = ng_clamp(ortho->centre.axis[i], -NG_WORLD_LIMIT, NG_WORLD_LIMIT);
}

void ng_ortho_zoom(ng_ortho *ortho, double factor, ng_dvec fixed)
{
    const double zoom = ng_clamp(ortho->zoom * factor, LEAST_ZOOM, MOST_ZOOM);
    ortho->centre = ng_lerp(fixed, ortho->centre, ortho->zoom / zoom);
    ortho->zoom = zoom;
}

void ng_ortho_frame(ng_ortho *ortho, const ng_world *world, const ng_widget *selection, double height)
{
    const ng_dvec half = ng_bounds_half(selection->bounds);
    const ng_ray back = {ng_bounds_centre(selection->bounds), ng_scale(ng_ortho_cut(ortho).normal, -1)};
    const double depth = fabs(ng_dot(half, back.direction));
    const double room = ng_world_trace_map(world, back, depth + 2 * CUT_GAP, true);
    ortho->centre = ng_ray_at(back, room > depth ? (depth + room) / 2 : room / 2);
    ng_ortho_zoom(ortho, ng_min(1, SELECTION_SHARE * height / (2 * ng_length(half) + 1) / ortho->zoom),
                  ortho->centre);
}

typedef struct box_search {
    const ng_world *world;
    ng_plane cut;
    ng_bounds box;
    ng_found_props *found;
} box_search;

static void consider(void *context, uint64_t key)
{
    const box_search *s = context;
    const ng_prop *prop = ng_world_prop(s->world, ng_id_from_key(key));
    if (s->found->is_cut_short || ng_filter_flags(s->world->filter, prop->id) != 0)
        return;
    const ng_bounds bounds = ng_world_prop_bounds(s->world, prop);
    const ng_dvec middle = ng_bounds_centre(bounds);
    const double depth = ng_plane_height(s->cut, middle);
    const ng_ray sight = {ng_along(middle, s->cut.normal, -depth), s->cut.normal};
    const double length = ng_max(depth - fabs(ng_dot(ng_bounds_half(bounds), s->cut.normal)), 0.5);
    if (!ng_bounds_hold(s->box, (ng_bounds){sight.origin, sight.origin}) ||
        ng_world_trace_map(s->world, sight, length, false) < length)
        return;
    ng_found_props_add(s->found, prop->id);
}

void ng_ortho_box(const ng_ortho *ortho, const ng_world *world, ng_dvec from, ng_dvec to,
                  ng_found_props *found)
{
    const ng_plane cut = ng_ortho_cut(ortho);
    from = ng_along(from, cut.normal, -ng_plane_height(cut, from));
    box_search s = {world, cut, ng_bounds_grown(ng_bounds_between(from, to), 1.0 / 32), found};
    found->count = 0;
    found->is_cut_short = false;
    ng_tree_overlap(&world->prop_tree, ng_bounds_between(from, ng_along(to, cut.normal, 2 * NG_WORLD_LIMIT)),
                    consider, &s);
}

void ng_ortho_brush_box(const ng_ortho *ortho, const ng_world *world, ng_dvec from, ng_dvec to,
                        ng_matters matters, ng_found_props *found)
{
    const ng_plane cut = ng_ortho_cut(ortho);
    const double depth = 4.0 * NG_WORLD_LIMIT;
    const ng_dvec far = ng_along(to, cut.normal, depth);
    const ng_bounds outline = ng_bounds_between(ng_along(from, cut.normal, -depth), far);
    ng_id_array near = {0};
    ng_world_brushes_in(
        world, ng_bounds_between(ng_along(from, cut.normal, -ng_plane_height(cut, from)), far), &near);
    *found = (ng_found_props){0};
    NG_EACH (const ng_id, id, near) {
        const ng_brush_shape shape = ng_world_brush_shape(world, ng_world_prop(world, *id));
        if ((matters >> shape.matter & 1) != 0 && ng_world_filter_flags(world, *id) == 0 &&
            ng_bounds_hold(outline, ng_brush_shape_bounds(world->level, &shape)))
            ng_found_props_add(found, *id);
    }
    free(near.items);
}
