#include "shared/widget/plane.h"

#include "shared/widget/kind.h"

typedef struct plane_point {
    double y, z;
    float distance;
} plane_point;

/// How far along the ray the plane is. Near the horizon and above it, that stops at a fixed range.
static bool range_plane(const ng_gazef *g, double *distance)
{
    if (g->is_orthographic) { // it has no horizon, and sees behind the ray's start too
        if (!(fabsf(g->direction.x) > NG_VANISHING_SLOPE))
            return false;
        *distance = -(double)g->eye.x / g->direction.x;
        return true;
    }
    const double height = fabsf(g->eye.x);
    const double approach = g->eye.x < 0 ? g->direction.x : -g->direction.x;
    const double sideways = ng_length(ng_dv(0, g->direction.y, g->direction.z));
    if (!(height > 1e-3) || !(approach > -sideways))
        return false;
    *distance = height / ng_max(approach, sideways * NG_VANISHING_SLOPE);
    return true;
}

static bool cross_plane(const ng_gazef *g, plane_point *at)
{
    double distance = 0;
    if (!range_plane(g, &distance))
        return false;
    *at = (plane_point){g->eye.y + g->direction.y * distance, g->eye.z + g->direction.z * distance,
                        (float)ng_clamp(distance, -FLT_MAX, FLT_MAX)};
    return isfinite(at->y) && isfinite(at->z);
}

static double to_anchor(double length)
{
    return length * NG_ANCHORS_PER_UNIT;
}

static double radius_of(plane_point at)
{
    return ng_length(ng_dv(0, at.y, at.z));
}

static ng_widget_hit slide_from(plane_point at)
{
    return (ng_widget_hit){at.distance, .drag = {.anchor = ng_round(to_anchor(at.y), NG_DRAG_LIMIT),
                                                 .second_anchor = ng_round(to_anchor(at.z), NG_DRAG_LIMIT)}};
}

static ng_drag slide(const ng_gaze *gaze, ng_drag state)
{
    const ng_gazef *g = NG_GAZEF(gaze);
    plane_point at;
    if (cross_plane(g, &at)) {
        state.amount = ng_round((to_anchor(at.y) - state.anchor) / NG_ANCHOR_STEPS, 2 * NG_POINT_LIMIT);
        state.second_amount =
            ng_round((to_anchor(at.z) - state.second_anchor) / NG_ANCHOR_STEPS, 2 * NG_POINT_LIMIT);
    }
    return state;
}

vec3s ng_pad_middle(const ng_gaze *gaze)
{
    const ng_gazef *g = NG_GAZEF(gaze);
    const float out = NG_PAD_MIDDLE * g->size;
    const vec3s view = ng_gazef_view_vector(g);
    // A view straight along an axis has only rounding to tell the sides by.
    const float level = g->is_orthographic ? -NG_VANISHING_SLOPE : 0;
    return ng_vec3(0, view.y < level ? -out : out, view.z < level ? -out : out);
}

static float pad_opacity(const ng_gazef *g)
{
    const vec3s view = ng_gazef_view_vector(g);
    return ng_widget_opacity(g, fabsf(view.x) / glms_vec3_norm(view));
}

static bool pick_pad(const ng_gaze *gaze, ng_widget_hit *hit)
{
    const ng_gazef *g = NG_GAZEF(gaze);
    const vec3s middle = ng_pad_middle(gaze);
    plane_point at;
    if (!(pad_opacity(g) > 0) || !cross_plane(g, &at) ||
        !(ng_max(fabs(at.y - middle.y), fabs(at.z - middle.z)) <= NG_PAD_HALF * g->size))
        return false;
    *hit = slide_from(at);
    return true;
}

static size_t pad_shapes(const ng_gaze *gaze, ng_shape *out)
{
    const ng_gazef *g = NG_GAZEF(gaze);
    out[0] = (ng_shape){NG_SHAPE_SQUARE, ng_widen(ng_pad_middle(gaze)), .radius = NG_PAD_HALF * g->size,
                        .opacity = pad_opacity(g)};
    return out[0].opacity > 0;
}

const ng_widget_kind ng_pad = {.motion = NG_WIDGET_SLIDES,
                               .layer = 1,
                               .is_planar = true,
                               .pick = pick_pad,
                               .drag = slide,
                               .shapes = pad_shapes};

static bool pick_dot(const ng_gaze *gaze, ng_widget_hit *hit)
{
    const ng_gazef *g = NG_GAZEF(gaze);
    plane_point at;
    if (!(g->size > 0) || !cross_plane(g, &at) || !(radius_of(at) <= NG_DOT_RADIUS * g->size))
        return false;
    *hit = slide_from(at);
    return true;
}

static size_t ring_shape(const ng_gazef *g, float share, ng_shape *out)
{
    const float radius = share * g->size;
    out[0] = (ng_shape){NG_SHAPE_RING, .radius = radius, .inner_radius = radius, .opacity = 1};
    return g->size > 0;
}

static size_t dot_shapes(const ng_gaze *gaze, ng_shape *out)
{
    const ng_gazef *g = NG_GAZEF(gaze);
    return ring_shape(g, 0.75F * NG_DOT_RADIUS, out);
}

const ng_widget_kind ng_dot_handle = {.motion = NG_WIDGET_SLIDES,
                                      .layer = 3,
                                      .is_planar = true,
                                      .pick = pick_dot,
                                      .drag = slide,
                                      .shapes = dot_shapes};

static bool pick_halo(const ng_gaze *gaze, ng_widget_hit *hit)
{
    const ng_gazef *g = NG_GAZEF(gaze);
    plane_point at;
    if (!(g->size > 0) || !cross_plane(g, &at) ||
        !(fabs(radius_of(at) - g->size) <= NG_HALO_HALF_WIDTH * g->size))
        return false;
    *hit = (ng_widget_hit){at.distance, .drag.anchor = ng_round(to_anchor(radius_of(at)), NG_DRAG_LIMIT)};
    return true;
}

static ng_drag scale_evenly(const ng_gaze *gaze, ng_drag state)
{
    const ng_gazef *g = NG_GAZEF(gaze);
    plane_point at;
    if (cross_plane(g, &at) && state.anchor > 0)
        state.amount = ng_drag_factor(to_anchor(radius_of(at)), state.anchor);
    return state;
}

static size_t halo_shapes(const ng_gaze *gaze, ng_shape *out)
{
    const ng_gazef *g = NG_GAZEF(gaze);
    return ring_shape(g, 1, out);
}

const ng_widget_kind ng_halo = {
    .motion = NG_WIDGET_SCALES, .pick = pick_halo, .drag = scale_evenly, .shapes = halo_shapes};
