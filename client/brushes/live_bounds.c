#include "client/brushes/live_bounds.h"

#include "shared/sim/events/brush_drag.h"
#include "shared/sim/events/hold.h"
#include "shared/sim/events/selection.h"

static ng_bounds transformed_bounds(const ng_world *world, const ng_prop *brush, const ng_affine *affine)
{
    const ng_brush_shape shape = ng_world_brush_shape(world, brush);
    ng_bounds bounds = ng_bounds_empty();
    for (uint32_t i = 0; i < ng_brush_hull_count(&shape); i++) {
        const ng_body body = ng_brush_body(world->level, &shape, i);
        for (uint32_t k = 0; k < body.hull->vertex_count; k++)
            bounds = ng_bounds_including(
                bounds, ng_affine_point(affine, ng_body_point(&body, body.hull->vertices[k])));
    }
    return bounds;
}

static ng_bounds bounds_of_faces(const ng_brush_faces *faces)
{
    ng_hull *hull = ng_faces_hull(faces);
    const ng_bounds bounds = hull != NULL ? hull->bounds : ng_bounds_empty();
    free(hull);
    return bounds;
}

static ng_bounds extruded_bounds(const ng_world *world, const ng_brush_drag *drag, ng_ids held)
{
    ng_bounds bounds = ng_bounds_empty();
    for (size_t i = 0; i < held.count; i++) {
        const ng_prop *prop = ng_world_prop(world, held.items[i]);
        ng_brush_pieces pieces = {0};
        if (ng_brush_drag_touches(world, drag, prop) && ng_brush_drag_extrude(world, drag, prop, &pieces))
            bounds = ng_bounds_union(bounds, bounds_of_faces(&pieces.items[1]));
        ng_brush_pieces_free(&pieces);
    }
    return bounds;
}

static ng_bounds dragged_bounds(const ng_world *world, const ng_brush_drag *drag, const ng_prop *brush)
{
    if (drag->type == NG_GRAB_TEXTURE || !ng_brush_drag_touches(world, drag, brush))
        return ng_world_prop_bounds(world, brush);
    if (drag->type == NG_GRAB_WHOLE)
        return transformed_bounds(world, brush, &drag->affine);
    ng_brush_faces faces = {0};
    const ng_bounds bounds = ng_brush_drag_faces(world, drag, brush, &faces)
                                 ? bounds_of_faces(&faces)
                                 : ng_world_prop_bounds(world, brush);
    free(faces.items);
    return bounds;
}

ng_bounds ng_selection_live_bounds(const ng_world *world, uint32_t player)
{
    const ng_ids all = ng_selection_with_members(world, player);
    const ng_brush_drag drag = ng_brush_drag_of(world, ng_world_player(world, player));
    ng_bounds bounds = drag.type == NG_GRAB_EXTRUDE ? extruded_bounds(world, &drag, all) : ng_bounds_empty();
    if (bounds.low.x <= bounds.high.x)
        return bounds;
    for (size_t i = 0; i < all.count; i++) {
        const ng_prop *prop = ng_world_prop(world, all.items[i]);
        if (ng_prop_is_brush(prop)) {
            bounds = ng_bounds_union(bounds, dragged_bounds(world, &drag, prop));
        } else if (!ng_prop_is_brush_entity(prop)) {
            const ng_prop live = ng_world_live(world, prop);
            bounds = ng_bounds_union(bounds, ng_prop_bounds(world->level, &world->blobs, &live));
        }
    }
    return bounds;
}
