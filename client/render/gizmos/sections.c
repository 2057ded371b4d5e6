#include "client/render/gizmos/sections.h"

#include "client/render/meshes/shown_brushes.h"
#include "shared/sim/world/filter.h"

typedef struct section_draw {
    ng_canvas *canvas;
    const ng_frame *frame;
    ng_plane cut;
    ng_bounds box; // of the part of the cut that is in view
    ng_dragged_brushes dragged;
} section_draw;

/// The two points at which the face's edges cross the cut; false if they do not.
static bool cross_face(const section_draw *s, const ng_shown_shape *shape, const ng_hull *hull, ng_face face,
                       ng_screen_point ends[2])
{
    int count = 0;
    for (uint32_t i = 0; i < face.corner_count && count < 2; i++) {
        const ng_dvec from = ng_shown_corner(shape, hull, face, i);
        const ng_dvec to = ng_shown_corner(shape, hull, face, i + 1);
        const double start = ng_plane_height(s->cut, from);
        const double end = ng_plane_height(s->cut, to);
        if ((start > 0) != (end > 0))
            ends[count++] = ng_camera_project(&s->frame->camera, ng_lerp(from, to, start / (start - end)));
    }
    return count == 2;
}

static void draw_hull(const section_draw *s, const ng_shown_shape *shape, const ng_hull *hull, ng_colour edge)
{
    ng_screen_point edges[NG_HULL_MAX_SIDES][2];
    size_t count = 0;
    for (uint32_t i = 0; i < hull->side_count; i++)
        count += cross_face(s, shape, hull, hull->faces[i], edges[count]);
    for (size_t i = 1; i < count; i++)
        ng_canvas_triangle(s->canvas, (const ng_screen_point[]){edges[0][0], edges[i][0], edges[i][1]},
                           ng_rgba(NG_PANEL, 0.8));
    for (size_t i = 0; i < count; i++)
        ng_canvas_line(s->canvas, edges[i][0], edges[i][1], edge.alpha == UINT8_MAX ? 2 : 1, edge);
}

/// The section covers the brush's own highlight, so it has that colour.
static ng_colour edge_colour(const ng_frame *frame, const ng_shown_brush *brush)
{
    const uint32_t self = frame->self->number;
    const ng_prop *prop = brush->prop;
    if (brush->drag != NULL)
        return ng_rgba(ng_player_colour(brush->drag->player), 1);
    if (ng_is_selected(frame->world, self, prop->id) ||
        ng_is_selected(frame->world, self, ng_member_of(prop)))
        return ng_rgba(ng_player_colour(self), 1);
    const bool is_hovered = frame->hover.handle == NG_HANDLE_NONE && ng_id_equal(frame->hover.prop, prop->id);
    return is_hovered ? ng_rgba(NG_INK, 1) : ng_rgba(NG_DIM_INK, 0.55);
}

static void draw_section(const section_draw *s, const ng_shown_brush *brush)
{
    ng_shown_shape shape = ng_shown_shape_make(brush);
    const ng_colour edge = edge_colour(s->frame, brush);
    for (uint32_t i = 0; i < ng_brush_hull_count(&shape.hulls) && shape.hulls.matter == NG_MATTER_SOLID; i++)
        draw_hull(s, &shape, ng_shown_hull(s->frame->world->level, &shape, i), edge);
    ng_shown_shape_free(&shape);
}

static bool meets_cut(void *context, ng_bounds bounds)
{
    return ng_bounds_meet(bounds, ((const section_draw *)context)->box);
}

static void draw_if_resting(void *context, const ng_prop *brush)
{
    const section_draw *s = context;
    if (ng_dragged_brushes_find(&s->dragged, brush->id) == NULL &&
        !ng_world_hides(s->frame->world, brush->id))
        draw_section(s, &(ng_shown_brush){s->frame->world, .prop = brush});
}

void ng_sections_draw(ng_canvas *canvas, const ng_frame *frame)
{
    if (frame->camera.zoom == 0)
        return;
    section_draw s = {canvas, frame, ng_ortho_cut(&frame->state->ortho),
                      .box = ng_camera_box(&frame->camera, 0)};
    ng_dragged_brushes_update(&s.dragged, frame->scene, frame->world);
    ng_world_search_brushes(frame->world, meets_cut, draw_if_resting, &s);
    for (size_t i = 0; i < s.dragged.displaced.count; i++)
        draw_section(&s, ng_table_at(&s.dragged.displaced, i));
    NG_EACH (const ng_shown_brush, piece, s.dragged.extrusions)
        draw_section(&s, piece);
    ng_dragged_brushes_free(&s.dragged);
}
