#include "client/render/gizmos/key_outlines.h"

#include "shared/math/trig.h"
#include "shared/sim/world/map_collision.h"
#include "shared/sim/world/world_brushes.h"

#define CIRCLE_SEGMENTS 48
#define CONE_RIBS 8
#define LINE_WIDTH 1.6
#define HIDDEN_SHARE 0.3
#define GHOST_FILL 0.13

// In units.
#define USUAL_CONE_LENGTH 160.0
#define SURFACE_SLACK 1.0

typedef struct pen {
    ng_handle_draw draw;
    const ng_world *world;
    ng_key_outline_style style;
} pen;

static bool is_hidden(const pen *p, ng_dvec point)
{
    const ng_camera *camera = p->draw.camera;
    const ng_dvec eye =
        camera->zoom > 0 ? ng_camera_ray(camera, ng_camera_project(camera, point)).origin : camera->eye;
    const ng_dvec sight = ng_sub(point, eye);
    const double length = ng_length(sight) - SURFACE_SLACK;
    return p->style.shows_depth && length > 0 &&
           ng_world_trace_map(p->world, (ng_ray){eye, ng_normalize(sight)}, length, true) < length;
}

static void line(const pen *p, ng_dvec from, ng_dvec to)
{
    const double opacity = p->style.opacity * (is_hidden(p, ng_lerp(from, to, 0.5)) ? HIDDEN_SHARE : 1);
    ng_handle_draw_line(&p->draw, from, to, LINE_WIDTH, ng_rgba(p->style.colour, opacity));
}

static ng_dvec on_circle(ng_dvec centre, ng_dvec first, ng_dvec second, double turns)
{
    const ng_sincos angle = ng_sincos_degrees(360 * turns);
    return ng_along(ng_along(centre, first, angle.cos), second, angle.sin);
}

/// `first` and `second` are two of its radii, at right angles.
static void circle(const pen *p, ng_dvec centre, ng_dvec first, ng_dvec second)
{
    for (int i = 0; i < CIRCLE_SEGMENTS; i++)
        line(p, on_circle(centre, first, second, (double)i / CIRCLE_SEGMENTS),
             on_circle(centre, first, second, (i + 1.0) / CIRCLE_SEGMENTS));
}

static void draw_sphere(const pen *p, const ng_key_widget *widget)
{
    const double radius = widget->measure;
    for (int axis = 0; axis < 3 && radius > 0; axis++)
        circle(p, widget->centre, ng_scale(ng_unit_axis(axis), radius),
               ng_scale(ng_unit_axis((axis + 1) % 3), radius));
}

static void draw_cone(const pen *p, const ng_key_widget *widget, double length)
{
    const ng_basis axes = ng_view_basis(ng_view_from(widget->yaw, widget->pitch));
    const ng_sincos spread = ng_sincos_degrees(widget->measure);
    const ng_dvec middle = ng_along(widget->centre, ng_key_widget_direction(widget), length * spread.cos);
    const ng_dvec first = ng_scale(axes.axis[2], length * spread.sin);
    const ng_dvec second = ng_scale(axes.axis[1], length * spread.sin);
    circle(p, middle, first, second);
    for (int i = 0; i<CONE_RIBS; i += widget->tier> 1 ? 2 : 1) {
        const ng_dvec rim = on_circle(middle, first, second, (double)i / CONE_RIBS);
        for (int piece = 0; piece < 4; piece++)
            line(p, ng_lerp(widget->centre, rim, piece / 4.0),
                 ng_lerp(widget->centre, rim, (piece + 1) / 4.0));
    }
}

/// `half` has the vectors from its centre to three of its sides.
static void draw_box(const pen *p, ng_dvec centre, const ng_dvec half[3])
{
    for (int axis = 0; axis < 3; axis++)
        for (int corner = 0; corner < 4; corner++) {
            const ng_dvec middle = ng_along(ng_along(centre, half[(axis + 1) % 3], corner % 2 * 2 - 1),
                                            half[(axis + 2) % 3], corner < 2 ? -1 : 1);
            line(p, ng_sub(middle, half[axis]), ng_add(middle, half[axis]));
        }
}

static void fill_box(const pen *p, ng_dvec centre, const ng_dvec half[3])
{
    for (int side = 0; side < 6; side++) {
        const int axis = side % 3;
        const ng_dvec middle = ng_along(centre, half[axis], side < 3 ? 1 : -1);
        bool is_shown =
            ng_dot(ng_sub(middle, centre), ng_sub(ng_camera_eye_for(p->draw.camera, middle), middle)) > 0;
        ng_screen_point corners[4];
        for (int i = 0; i < 4 && is_shown; i++) {
            const ng_dvec corner = ng_along(ng_along(middle, half[(axis + 1) % 3], i < 2 ? -1 : 1),
                                            half[(axis + 2) % 3], i % 3 == 0 ? -1 : 1);
            is_shown = ng_camera_depth(p->draw.camera, corner) > 1;
            corners[i] = ng_camera_project(p->draw.camera, is_shown ? corner : centre);
        }
        if (is_shown)
            ng_canvas_polygon(p->draw.canvas, corners, 4,
                              ng_rgba(p->style.colour, GHOST_FILL * p->style.opacity));
    }
}

/// A door usually ends inside a wall, so its ghost is drawn alike whether it is hidden or not.
static void draw_travel(pen p, const ng_key_widget *widget, ng_bounds bounds)
{
    const ng_dvec move = ng_scale(ng_key_widget_direction(widget), widget->measure);
    const ng_dvec size = ng_bounds_half(bounds);
    const ng_dvec half[3] = {ng_dv(size.x, 0, 0), ng_dv(0, size.y, 0), ng_dv(0, 0, size.z)};
    p.style.shows_depth = false;
    fill_box(&p, ng_add(ng_bounds_centre(bounds), move), half);
    draw_box(&p, ng_add(ng_bounds_centre(bounds), move), half);
    line(&p, widget->centre, ng_add(widget->centre, move));
}

static double cone_length(const ng_key_widgets *widgets)
{
    for (const ng_key_widget *widget = widgets->items; widget < widgets->items + widgets->count; widget++)
        if (widget->is_reach)
            return widget->measure;
    return USUAL_CONE_LENGTH;
}

void ng_key_outlines_draw(ng_canvas *canvas, const ng_frame *frame, const ng_prop *prop,
                          const ng_key_widgets *widgets, ng_key_outline_style style)
{
    const pen p = {{canvas, &frame->camera, .gizmo_frame.pivot = frame->controls.eye}, frame->world, style};
    bool has_cone = false;
    for (size_t i = 0; i < widgets->count; i++)
        has_cone = has_cone || widgets->items[i].shape == NG_KEY_CONE;
    ng_dvec extents[3] = {0};
    for (const ng_key_widget *widget = widgets->items; widget < widgets->items + widgets->count; widget++) {
        if (widget->shape == NG_KEY_RADIUS && !(widget->is_reach && has_cone)) // the cone's length shows it
            draw_sphere(&p, widget);
        else if (widget->shape == NG_KEY_CONE)
            draw_cone(&p, widget, cone_length(widgets));
        else if (widget->shape == NG_KEY_TRAVEL)
            draw_travel(p, widget, ng_world_prop_bounds(frame->world, prop));
        else if (widget->shape == NG_KEY_POINT)
            line(&p, ng_point_vector(prop->pose.position), widget->centre);
        else if (widget->shape == NG_KEY_EXTENT)
            extents[widget->number] = ng_scale(ng_key_widget_direction(widget), widget->measure);
        if (widget->shape == NG_KEY_EXTENT && widget->number == 2)
            draw_box(&p, widget->centre, extents);
    }
}
