#include "shared/widget/plane.h"

#define ANCHORS_PER_UNIT (NG_STEPS_PER_UNIT * NG_ANCHOR_STEPS)

typedef struct crossing {
    double y, z; // in the host's units
    float distance;
} crossing;

/// Where the ray meets the plane. Near the horizon and above it, the point stops at a fixed range.
static bool cross_plane(const ng_gaze *gaze, crossing *at)
{
    const double height = fabsf(gaze->eye.x);
    const double approach = gaze->eye.x < 0 ? gaze->direction.x : -gaze->direction.x;
    const double sideways = ng_length(ng_dv(0, gaze->direction.y, gaze->direction.z));
    if (!(height > 1e-3 * gaze->unit) || !(approach > -sideways))
        return false;
    const double distance = height / ng_max(approach, sideways * NG_VANISHING_SLOPE);
    *at = (crossing){gaze->eye.y + gaze->direction.y * distance, gaze->eye.z + gaze->direction.z * distance,
                     (float)ng_min(distance, FLT_MAX)};
    return isfinite(at->y) && isfinite(at->z);
}

static double to_anchor(const ng_gaze *gaze, double length)
{
    return length / gaze->unit * ANCHORS_PER_UNIT;
}

static double radius_of(crossing at)
{
    return ng_length(ng_dv(0, at.y, at.z));
}

static ng_widget_hit slide_from(const ng_gaze *gaze, crossing at)
{
    return (ng_widget_hit){at.distance,
                           .drag = {.anchor = ng_round(to_anchor(gaze, at.y), NG_DRAG_LIMIT),
                                    .second_anchor = ng_round(to_anchor(gaze, at.z), NG_DRAG_LIMIT)}};
}

static ng_drag slide(const ng_gaze *gaze, ng_drag state)
{
    crossing at;
    if (cross_plane(gaze, &at)) {
        state.amount = ng_round((to_anchor(gaze, at.y) - state.anchor) / NG_ANCHOR_STEPS, 2 * NG_POINT_LIMIT);
        state.second_amount =
            ng_round((to_anchor(gaze, at.z) - state.second_anchor) / NG_ANCHOR_STEPS, 2 * NG_POINT_LIMIT);
    }
    return state;
}

vec3s ng_pad_middle(const ng_gaze *gaze)
{
    const float out = NG_PAD_MIDDLE * gaze->size;
    return ng_vec3(0, gaze->eye.y < 0 ? -out : out, gaze->eye.z < 0 ? -out : out);
}

static float pad_opacity(const ng_gaze *gaze)
{
    return ng_widget_opacity(gaze, fabsf(gaze->eye.x) / glms_vec3_norm(gaze->eye));
}

static bool pick_pad(const ng_gaze *gaze, ng_widget_hit *hit)
{
    const vec3s middle = ng_pad_middle(gaze);
    crossing at;
    if (!(pad_opacity(gaze) > 0) || !cross_plane(gaze, &at) ||
        !(ng_max(fabs(at.y - middle.y), fabs(at.z - middle.z)) <= NG_PAD_HALF * gaze->size))
        return false;
    *hit = slide_from(gaze, at);
    return true;
}

static size_t pad_shapes(const ng_gaze *gaze, ng_shape out[NG_WIDGET_MAX_SHAPES])
{
    out[0] = (ng_shape){NG_SHAPE_SQUARE, ng_pad_middle(gaze), .radius = NG_PAD_HALF * gaze->size,
                        .opacity = pad_opacity(gaze)};
    return out[0].opacity > 0;
}

const ng_widget_kind ng_pad = {
    .motion = NG_WIDGET_SLIDES, .layer = 1, .pick = pick_pad, .drag = slide, .shapes = pad_shapes};

static bool pick_dot(const ng_gaze *gaze, ng_widget_hit *hit)
{
    crossing at;
    if (!(gaze->size > 0) || !cross_plane(gaze, &at) || !(radius_of(at) <= NG_DOT_RADIUS * gaze->size))
        return false;
    *hit = slide_from(gaze, at);
    return true;
}

static size_t ring_shape(const ng_gaze *gaze, float share, ng_shape out[NG_WIDGET_MAX_SHAPES])
{
    const float radius = share * gaze->size;
    out[0] = (ng_shape){NG_SHAPE_RING, .radius = radius, .inner_radius = radius, .opacity = 1};
    return gaze->size > 0;
}

static size_t dot_shapes(const ng_gaze *gaze, ng_shape out[NG_WIDGET_MAX_SHAPES])
{
    return ring_shape(gaze, 0.75F * NG_DOT_RADIUS, out);
}

const ng_widget_kind ng_dot_handle = {
    .motion = NG_WIDGET_SLIDES, .layer = 3, .pick = pick_dot, .drag = slide, .shapes = dot_shapes};

static bool pick_halo(const ng_gaze *gaze, ng_widget_hit *hit)
{
    crossing at;
    if (!(gaze->size > 0) || !cross_plane(gaze, &at) ||
        !(fabs(radius_of(at) - gaze->size) <= NG_HALO_HALF_WIDTH * gaze->size))
        return false;
    *hit =
        (ng_widget_hit){at.distance, .drag.anchor = ng_round(to_anchor(gaze, radius_of(at)), NG_DRAG_LIMIT)};
    return true;
}

static ng_drag swell(const ng_gaze *gaze, ng_drag state)
{
    crossing at;
    if (cross_plane(gaze, &at) && state.anchor > 0)
        state.amount = ng_drag_factor(to_anchor(gaze, radius_of(at)), state.anchor);
    return state;
}

static size_t halo_shapes(const ng_gaze *gaze, ng_shape out[NG_WIDGET_MAX_SHAPES])
{
    return ring_shape(gaze, 1, out);
}

const ng_widget_kind ng_halo = {
    .motion = NG_WIDGET_SCALES, .pick = pick_halo, .drag = swell, .shapes = halo_shapes};
