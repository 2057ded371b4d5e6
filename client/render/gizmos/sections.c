#include "client/render/gizmos/sections.h"

#include "shared/sim/world/map_collision.h"

typedef struct section_draw {
    ng_canvas *canvas;
    const ng_camera *camera;
    ng_plane cut;
} section_draw;

/// The two points at which the face's edges cross the cut; false if they do not.
static bool cross_face(const section_draw *s, const ng_body *body, ng_face face, ng_screen_point ends[2])
{
    int count = 0;
    for (uint32_t i = 0; i < face.corner_count && count < 2; i++) {
        const ng_dvec from = ng_body_point(body, ng_hull_corner(body->hull, face, i));
        const ng_dvec to = ng_body_point(body, ng_hull_corner(body->hull, face, i + 1));
        const double start = ng_plane_height(s->cut, from);
        const double end = ng_plane_height(s->cut, to);
        if ((start > 0) != (end > 0))
            ends[count++] = ng_camera_project(s->camera, ng_lerp(from, to, start / (start - end)));
    }
    return count == 2;
}

static void draw_section(void *context, const ng_body *body, uint64_t rank)
{
    (void)rank;
    const section_draw *s = context;
    ng_screen_point edges[NG_HULL_MAX_SIDES][2];
    size_t count = 0;
    for (uint32_t i = 0; i < body->hull->side_count; i++)
        count += cross_face(s, body, body->hull->faces[i], edges[count]);
    for (size_t i = 1; i < count; i++)
        ng_canvas_triangle(s->canvas, (const ng_screen_point[]){edges[0][0], edges[i][0], edges[i][1]},
                           ng_rgba(NG_PANEL, 0.8));
    for (size_t i = 0; i < count; i++)
        ng_canvas_line(s->canvas, edges[i][0], edges[i][1], 1, ng_rgba(NG_DIM_INK, 0.55));
}

void ng_sections_draw(ng_canvas *canvas, const ng_frame *frame)
{
    const ng_camera *camera = &frame->camera;
    if (camera->zoom > 0)
        ng_world_overlap_map(frame->world, ng_camera_box(camera, 0), draw_section,
                             &(section_draw){canvas, camera, ng_ortho_cut(&frame->state->ortho)});
}
