#include "client/render/meshes/shown_brushes.h"

#include "shared/brush/face_points.h"
#include "shared/brush/reshape.h"
#include "shared/sim/world/filter.h"

void ng_dragged_brushes_free(ng_dragged_brushes *dragged)
{
    free(dragged->drags.items);
    ng_table_free(&dragged->displaced);
    free(dragged->extrusions.items);
}

static void add_touched(ng_dragged_brushes *dragged, const ng_world *world, const ng_shown_drag *drag)
{
    for (size_t i = 0; i < drag->held.count; i++) {
        const ng_shown_brush brush = {drag->world, ng_world_prop(drag->world, drag->held.items[i]),
                                      .drag = drag};
        if (!ng_brush_drag_touches(drag->world, &drag->drag, brush.prop) ||
            ng_world_hides(world, brush.prop->id))
            continue;
        if (drag->drag.type == NG_GRAB_EXTRUDE)
            NG_PUSH(dragged->extrusions, brush);
        else
            *(ng_shown_brush *)ng_table_put(&dragged->displaced, ng_id_key(brush.prop->id)) = brush;
    }
}

void ng_dragged_brushes_update(ng_dragged_brushes *dragged, const ng_scene *scene, const ng_world *world)
{
    dragged->drags.count = dragged->extrusions.count = 0;
    dragged->displaced.record_size = sizeof(ng_shown_brush);
    ng_table_clear(&dragged->displaced);
    for (size_t i = 0; i < world->players.count; i++) {
        const ng_shown_drag drag = ng_scene_brush_drag(scene, ng_world_player_at(world, i)->number);
        if (!drag.drag.is_still)
            NG_PUSH(dragged->drags, drag);
    }
    NG_EACH (const ng_shown_drag, drag, dragged->drags)
        add_touched(dragged, world, drag);
}

ng_shown_brush ng_brush_as_shown(const ng_dragged_brushes *dragged, const ng_world *world,
                                 const ng_prop *brush)
{
    const ng_shown_brush *displaced = ng_dragged_brushes_find(dragged, brush->id);
    return displaced != NULL ? *displaced : (ng_shown_brush){world, .prop = brush};
}

static bool read_new_piece(const ng_shown_brush *brush, ng_brush_faces *faces)
{
    ng_brush_pieces pieces = {0};
    const bool is_valid = ng_brush_drag_extrude(brush->world, &brush->drag->drag, brush->prop, &pieces);
    if (is_valid)
        *faces = ng_faces_copy(&pieces.items[1]);
    ng_brush_pieces_free(&pieces);
    return is_valid;
}

/// A drag that would make no solid changes nothing, as at its release.
static void drag_part(ng_shown_shape *shape, const ng_shown_brush *brush)
{
    const ng_brush_drag *drag = &brush->drag->drag;
    const bool extrudes = drag->type == NG_GRAB_EXTRUDE;
    const bool is_valid = extrudes ? read_new_piece(brush, &shape->faces)
                                   : ng_brush_drag_faces(brush->world, drag, brush->prop, &shape->faces);
    shape->made = is_valid ? ng_faces_trim(&shape->faces) : NULL;
    if (shape->made == NULL)
        shape->faces.count = 0;
    if (shape->made != NULL || extrudes) {
        shape->hulls = (ng_brush_shape){shape->made, .matter = shape->hulls.matter};
        shape->place = ng_affine_move(ng_dv(0, 0, 0));
    }
}

/// `first`, and then `second`.
static ng_affine in_turn(const ng_affine *first, const ng_affine *second)
{
    ng_affine both = {.from = first->from, .to = ng_affine_point(second, first->to)};
    for (int i = 0; i < 3; i++)
        both.linear.axis[i] = ng_to_world(&second->linear, first->linear.axis[i]);
    return both;
}

ng_shown_shape ng_shown_shape_make(const ng_shown_brush *brush)
{
    ng_shown_shape shape = {.hulls = brush->blobs != NULL
                                         ? ng_brush_shape_make(brush->world->level, brush->blobs, brush->prop)
                                         : ng_world_brush_shape(brush->world, brush->prop)};
    shape.made = brush->blobs != NULL ? shape.hulls.own : NULL;
    shape.place =
        (ng_affine){shape.hulls.is_turned ? shape.hulls.turn : ng_basis_identity(), .to = shape.hulls.origin};
    shape.hulls.is_turned = false;
    shape.hulls.origin = ng_dv(0, 0, 0);
    if (brush->drag != NULL && brush->drag->drag.type == NG_GRAB_WHOLE)
        shape.place = in_turn(&shape.place, &brush->drag->drag.affine);
    else if (brush->drag != NULL)
        drag_part(&shape, brush);
    return shape;
}

void ng_shown_shape_free(ng_shown_shape *shape)
{
    free(shape->made);
    free(shape->faces.items);
}

ng_bounds ng_shown_shape_bounds(const ng_level *level, const ng_shown_shape *shape)
{
    return ng_bounds_moved(
        ng_bounds_turned(ng_brush_shape_bounds(level, &shape->hulls), &shape->place.linear), shape->place.to);
}

void ng_shown_shape_read_faces(ng_shown_shape *shape, const ng_shown_brush *brush)
{
    const ng_level *level = brush->world->level;
    const bool moves_whole = brush->drag != NULL && brush->drag->drag.type == NG_GRAB_WHOLE;
    if (shape->faces.count == 0 && (shape->hulls.own != NULL || moves_whole))
        ng_brush_read(level, ng_world_blobs_or(brush->world, brush->blobs), brush->prop, &shape->faces);
    for (uint32_t i = 0; i < shape->faces.count && moves_whole; i++) {
        const ng_brush_drag *drag = &brush->drag->drag;
        const ng_dvec middle = ng_face_centre(&(ng_body){.hull = ng_shown_hull(level, shape, 0)}, i);
        ng_face_transform_plane(&shape->faces.items[i], &drag->affine);
        ng_face_transform_texture(level->texturing, &shape->faces.items[i], &drag->affine, drag->locks,
                                  ng_affine_point(&shape->place, middle));
    }
}
