#include "shared/widget/plane.h"

typedef struct crossing {
    double y, z;
    float distance;
} crossing;

/// How far along the ray the plane is. Near the horizon and above it, that stops at a fixed range.
static bool range_plane(const ng_look *look, double *distance)
{
    if (look->is_orthographic) { // it has no horizon, and sees behind the ray's start too
        if (!(fabsf(look->direction.x) > NG_VANISHING_SLOPE))
            return false;
        *distance = -(double)look->eye.x / look->direction.x;
        return true;
    }
    const double height = fabsf(look->eye.x);
    const double approach = look->eye.x < 0 ? look->direction.x : -look->direction.x;
    const double sideways = ng_length(ng_dv(0, look->direction.y, look->direction.z));
    if (!(height > 1e-3) || !(approach > -sideways))
        return false;
    *distance = height / ng_max(approach, sideways * NG_VANISHING_SLOPE);
    return true;
}

static bool cross_plane(const ng_look *look, crossing *at)
{
    double distance = 0;
    if (!range_plane(look, &distance))
        return false;
    *at = (crossing){look->eye.y + look->direction.y * distance, look->eye.z + look->direction.z * distance,
                     (float)ng_clamp(distance, -FLT_MAX, FLT_MAX)};
    return isfinite(at->y) && isfinite(at->z);
}

static double to_anchor(double length)
{
    return length * NG_ANCHORS_PER_UNIT;
}

static double radius_of(crossing at)
{
    return ng_length(ng_dv(0, at.y, at.z));
}

static ng_widget_hit slide_from(crossing at)
{
    return (ng_widget_hit){at.distance, .drag = {.anchor = ng_round(to_anchor(at.y), NG_DRAG_LIMIT),
                                                 .second_anchor = ng_round(to_anchor(at.z), NG_DRAG_LIMIT)}};
}

static ng_drag slide(const ng_gaze *gaze, ng_drag state)
{
    const ng_look *look = NG_LOOK(gaze);
    crossing at;
    if (cross_plane(look, &at)) {
        state.amount = ng_round((to_anchor(at.y) - state.anchor) / NG_ANCHOR_STEPS, 2 * NG_POINT_LIMIT);
        state.second_amount =
            ng_round((to_anchor(at.z) - state.second_anchor) / NG_ANCHOR_STEPS, 2 * NG_POINT_LIMIT);
    }
    return state;
}

vec3s ng_pad_middle(const ng_gaze *gaze)
{
    const ng_look *look = NG_LOOK(gaze);
    const float out = NG_PAD_MIDDLE * look->size;
    const vec3s bench_view = ng_look_bench_view(look);
    // A view straight along an axis has only rounding to tell the sides by.
    const float level = look->is_orthographic ? -NG_VANISHING_SLOPE : 0;
    return ng_vec3(0, bench_view.y < level ? -out : out, bench_view.z < level ? -out : out);
}

static float pad_opacity(const ng_look *look)
{
    const vec3s bench_view = ng_look_bench_view(look);
    return ng_widget_opacity(look, fabsf(bench_view.x) / glms_vec3_norm(bench_view));
}

static bool pick_pad(const ng_gaze *gaze, ng_widget_hit *hit)
{
    const ng_look *look = NG_LOOK(gaze);
    const vec3s middle = ng_pad_middle(gaze);
    crossing at;
    if (!(pad_opacity(look) > 0) || !cross_plane(look, &at) ||
        !(ng_max(fabs(at.y - middle.y), fabs(at.z - middle.z)) <= NG_PAD_HALF * look->size))
        return false;
    *hit = slide_from(at);
    return true;
}

static size_t pad_shapes(const ng_gaze *gaze, ng_shape *out)
{
    const ng_look *look = NG_LOOK(gaze);
    out[0] = (ng_shape){NG_SHAPE_SQUARE, ng_widen(ng_pad_middle(gaze)), .radius = NG_PAD_HALF * look->size,
                        .opacity = pad_opacity(look)};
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
    const ng_look *look = NG_LOOK(gaze);
    crossing at;
    if (!(look->size > 0) || !cross_plane(look, &at) || !(radius_of(at) <= NG_DOT_RADIUS * look->size))
        return false;
    *hit = slide_from(at);
    return true;
}

static size_t ring_shape(const ng_look *look, float share, ng_shape *out)
{
    const float radius = share * look->size;
    out[0] = (ng_shape){NG_SHAPE_RING, .radius = radius, .inner_radius = radius, .opacity = 1};
    return look->size > 0;
}

static size_t dot_shapes(const ng_gaze *gaze, ng_shape *out)
{
    const ng_look *look = NG_LOOK(gaze);
    return ring_shape(look, 0.75F * NG_DOT_RADIUS, out);
}

const ng_widget_kind ng_dot_handle = {.motion = NG_WIDGET_SLIDES,
                                      .layer = 3,
                                      .is_planar = true,
                                      .pick = pick_dot,
                                      .drag = slide,
                                      .shapes = dot_shapes};

static bool pick_halo(const ng_gaze *gaze, ng_widget_hit *hit)
{
    const ng_look *look = NG_LOOK(gaze);
    crossing at;
    if (!(look->size > 0) || !cross_plane(look, &at) ||
        !(fabs(radius_of(at) - look->size) <= NG_HALO_HALF_WIDTH * look->size))
        return false;
    *hit = (ng_widget_hit){at.distance, .drag.anchor = ng_round(to_anchor(radius_of(at)), NG_DRAG_LIMIT)};
    return true;
}

static ng_drag swell(const ng_gaze *gaze, ng_drag state)
{
    const ng_look *look = NG_LOOK(gaze);
    crossing at;
    if (cross_plane(look, &at) && state.anchor > 0)
        state.amount = ng_drag_factor(to_anchor(radius_of(at)), state.anchor);
    return state;
}

static size_t halo_shapes(const ng_gaze *gaze, ng_shape *out)
{
    const ng_look *look = NG_LOOK(gaze);
    return ring_shape(look, 1, out);
}

const ng_widget_kind ng_halo = {
    .motion = NG_WIDGET_SCALES, .pick = pick_halo, .drag = swell, .shapes = halo_shapes};
