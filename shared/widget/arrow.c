// Handles along an axis: the arrow slides its target, and the stalk stretches it.
#include "shared/widget/kind.h"

// The box that is picked, in widget sizes. It starts clear of the centre, where three would meet.
#define BOX_START 0.2F
#define BOX_END 1.5F
#define BOX_HALF_WIDTH 0.09F

#define HEAD_START 1.2F
#define SHAFT_RADIUS 0.018F
#define HEAD_RADIUS 0.08F
#define KNOB_RADIUS 0.07F

/// From the viewer to the nearest point of the axis.
static vec3s towards_axis(const ng_gazef *g)
{
    const vec3s view = ng_gazef_view_vector(g);
    return ng_vec3(0, -view.y, -view.z);
}

static float opacity(const ng_gazef *g)
{
    return ng_widget_opacity(g, glms_vec3_norm(towards_axis(g)) / glms_vec3_norm(ng_gazef_view_vector(g)));
}

static bool orthographic_anchor(const ng_gazef *g, double *anchor)
{
    const vec3s inward = towards_axis(g);
    const double squared_sine = glms_vec3_norm2(inward);
    if (!(squared_sine > NG_VANISHING_SLOPE * NG_VANISHING_SLOPE))
        return false;
    const double distance = -glms_vec3_dot(g->eye, inward) / squared_sine;
    *anchor = (g->eye.x + g->direction.x * distance) * NG_ANCHORS_PER_UNIT;
    return isfinite(*anchor);
}

/// The point of the axis that is nearest the cursor on screen. The point nearest the ray in space
/// is simpler, but perspective makes it wander when the mouse moves across the arrow.
static bool anchor_under_cursor(const ng_gazef *g, double *anchor)
{
    if (g->is_orthographic)
        return orthographic_anchor(g, anchor);
    const float gap = glms_vec3_norm(towards_axis(g));
    if (!(gap > 1e-3F))
        return false;
    const vec3s inward = glms_vec3_divs(towards_axis(g), gap);
    const vec3s normal = ng_vec3(0, -inward.z, inward.y); // of the plane through eye and axis
    const vec3s across_screen = glms_vec3_muladds(g->forward, -glms_vec3_dot(normal, g->forward), normal);
    const float rate = glms_vec3_dot(across_screen, normal);
    if (!(rate > 1e-4F))
        return false;
    const float stray = glms_vec3_dot(g->direction, normal);
    const vec3s onto_axis = glms_vec3_muladds(across_screen, -stray / rate, g->direction);
    const float approach = glms_vec3_dot(onto_axis, inward);
    if (!(approach > -fabsf(onto_axis.x)))
        return false;
    const bool is_too_far = approach <= fabsf(onto_axis.x) * NG_VANISHING_SLOPE;
    const double run =
        is_too_far ? copysignf(1 / NG_VANISHING_SLOPE, onto_axis.x) : (double)onto_axis.x / approach;
    *anchor = (g->eye.x + gap * run) * NG_STEPS_PER_UNIT * NG_ANCHOR_STEPS;
    return isfinite(*anchor);
}

/// The gaze has been rotated into the box's space, which leaves distances along the ray unchanged.
static bool hit_box(const ng_gazef *g, double *distance)
{
    const vec3s low = ng_vec3(BOX_START, -BOX_HALF_WIDTH, -BOX_HALF_WIDTH);
    const vec3s high = ng_vec3(BOX_END, BOX_HALF_WIDTH, BOX_HALF_WIDTH);
    double enter = 0;
    double leave = FLT_MAX;
    for (int i = 0; i < 3; i++) {
        const float to_low = low.raw[i] * g->size - g->eye.raw[i];
        const float to_high = high.raw[i] * g->size - g->eye.raw[i];
        const double rate = g->direction.raw[i];
        if (rate == 0 && (to_low > 0 || to_high < 0))
            return false;
        if (rate != 0) {
            enter = ng_max(enter, ng_min(to_low / rate, to_high / rate));
            leave = ng_min(leave, ng_max(to_low / rate, to_high / rate));
        }
    }
    *distance = (float)ng_min(enter, leave);
    return enter <= leave;
}

static float stray_from_axis(const ng_gazef *g)
{
    const vec3s inward = towards_axis(g);
    const vec3s normal = glms_vec3_normalize(ng_vec3(0, -inward.z, inward.y));
    if (g->is_orthographic)
        return fabsf(glms_vec3_dot(g->eye, normal));
    return fabsf(glms_vec3_dot(g->direction, normal)) * glms_vec3_norm(g->eye);
}

static bool pick_arrow(const ng_gaze *gaze, ng_widget_hit *hit)
{
    const ng_gazef *g = NG_GAZEF(gaze);
    double anchor = 0;
    if (!(opacity(g) > 0) || !hit_box(g, &hit->distance) || !anchor_under_cursor(g, &anchor))
        return false;
    hit->stray = stray_from_axis(g) / g->size;
    hit->drag = (ng_drag){.anchor = ng_round(anchor, NG_DRAG_LIMIT)};
    return true;
}

static ng_drag drag_arrow(const ng_gaze *gaze, ng_drag state)
{
    const ng_gazef *g = NG_GAZEF(gaze);
    double anchor = 0;
    if (anchor_under_cursor(g, &anchor))
        state.amount = ng_round((anchor - state.anchor) / NG_ANCHOR_STEPS, 2 * NG_POINT_LIMIT);
    return state;
}

static size_t arrow_shapes(const ng_gaze *gaze, ng_shape *out)
{
    const ng_gazef *g = NG_GAZEF(gaze);
    const float shown = opacity(g);
    const ng_dvec neck = ng_dv(HEAD_START * g->size, 0, 0);
    out[0] = (ng_shape){NG_SHAPE_LINE, ng_dv(BOX_START * g->size, 0, 0), neck, SHAFT_RADIUS * g->size,
                        .opacity = shown};
    out[1] = (ng_shape){NG_SHAPE_CONE, neck, ng_dv(BOX_END * g->size, 0, 0), HEAD_RADIUS * g->size,
                        .opacity = shown};
    return shown > 0 ? 2 : 0;
}

const ng_widget_kind ng_arrow = {
    .motion = NG_WIDGET_SLIDES, .layer = 2, .pick = pick_arrow, .drag = drag_arrow, .shapes = arrow_shapes};

/// The factor is whatever keeps the grabbed point under the cursor.
static ng_drag stretch(const ng_gaze *gaze, ng_drag state)
{
    const ng_gazef *g = NG_GAZEF(gaze);
    double anchor = 0;
    if (anchor_under_cursor(g, &anchor) && state.anchor > 0)
        state.amount = ng_drag_factor(anchor, state.anchor);
    return state;
}

static size_t stalk_shapes(const ng_gaze *gaze, ng_shape *out)
{
    const ng_gazef *g = NG_GAZEF(gaze);
    const size_t count = arrow_shapes(gaze, out);
    out[0].end = ng_dv((BOX_END - KNOB_RADIUS) * g->size, 0, 0);
    out[1] =
        (ng_shape){NG_SHAPE_CUBE, out[0].end, .radius = KNOB_RADIUS * g->size, .opacity = out[0].opacity};
    return count;
}

const ng_widget_kind ng_stalk = {
    .motion = NG_WIDGET_SCALES, .layer = 2, .pick = pick_arrow, .drag = stretch, .shapes = stalk_shapes};
