// Angles run from +Y towards +Z, which is the right-hand rule round the axis, +X.
#include "shared/widget/disc.h"

#include "shared/math/trig.h"
#include "shared/widget/kind.h"

#define RIM_SEGMENTS 32 // in each half
#define ANCHORS_PER_DEGREE (NG_STEPS_PER_DEGREE * NG_ANCHOR_STEPS)

static vec3s radial(double degrees)
{
    const ng_sincos angle = ng_sincos_degrees(degrees);
    return ng_vec3(0, (float)angle.cos, (float)angle.sin);
}

static bool hit_band(const ng_gazef *g, double *distance)
{
    if (!(g->eye.x * g->direction.x < 0))
        return false;
    *distance = -g->eye.x / g->direction.x;
    const float radius = glms_vec3_norm(glms_vec3_muladds(g->direction, (float)*distance, g->eye));
    return radius >= NG_DISC_INNER * g->size && radius <= g->size;
}

/// Where the ray meets the disc's plane, as an angle. The point is scaled by the ray's slope and
/// never divided by it, so the angle goes on smoothly when the cursor rises above the horizon.
static bool angle_under_cursor(const ng_gazef *g, double *degrees)
{
    const float side = ng_gazef_view_vector(g).x < 0 ? -1 : 1;
    const vec3s point =
        glms_vec3_muladds(g->direction, side * g->eye.x, glms_vec3_scale(g->eye, -side * g->direction.x));
    const float radius = glms_vec3_norm(point);
    if (!isfinite(radius) || !(radius > 1e-5F * glms_vec3_norm(g->eye)))
        return false;
    *degrees = ng_atan2_degrees(point.z, point.y);
    return true;
}

/// How far along the tangent the cursor is, on the plane through the axis that faced the press.
static bool travel_under_cursor(const ng_gazef *g, int32_t heading, double *anchor)
{
    const vec3s tangent = radial(ng_degrees(heading));
    const vec3s facing = ng_vec3(0, tangent.z, -tangent.y);
    const float height = glms_vec3_dot(g->eye, facing);
    const float rate = glms_vec3_dot(g->direction, facing);
    if (!(g->is_orthographic || height * rate < 0) || fabsf(rate) < 0.02F)
        return false;
    const float travel = glms_vec3_dot(glms_vec3_muladds(g->direction, -height / rate, g->eye), tangent);
    *anchor = (double)travel * NG_ANCHORS_PER_UNIT;
    return isfinite(*anchor);
}

/// A direction from the eye, as a point of the screen that passes through the disc's centre.
static bool onto_screen(const ng_gazef *g, vec3s direction, vec3s *point)
{
    const float depth = glms_vec3_dot(direction, g->forward);
    if (!(depth > 0))
        return false;
    *point = g->is_orthographic ? glms_vec3_muladds(g->forward, -depth, direction)
                                : glms_vec3_scale(direction, -glms_vec3_dot(g->eye, g->forward) / depth);
    return true;
}

static float distance_to_segment(vec3s point, vec3s from, vec3s to)
{
    const vec3s span = glms_vec3_sub(to, from);
    const float along = glms_vec3_dot(glms_vec3_sub(point, from), span) / glms_vec3_norm2(span);
    return glms_vec3_distance(point, glms_vec3_muladds(span, (float)ng_clamp(along, 0, 1), from));
}

/// Whether the cursor is close, on screen, to the half of the rim that is centred on `degrees`.
static bool hit_half_rim(const ng_gazef *g, double degrees, ng_widget_hit *hit)
{
    vec3s cursor;
    if (!onto_screen(g, g->direction, &cursor))
        return false;
    float nearest = NG_DISC_RIM_REACH * g->size;
    bool found = false;
    bool has_previous = false;
    vec3s previous = cursor;
    for (int i = 0; i <= RIM_SEGMENTS; i++) {
        const vec3s rim = radial(degrees - 90 + 180.0 * i / RIM_SEGMENTS);
        const vec3s sight = glms_vec3_sub(glms_vec3_scale(rim, NG_DISC_MIDDLE * g->size), g->eye);
        vec3s point = cursor;
        const bool in_front = onto_screen(g, sight, &point);
        const float gap = in_front && has_previous ? distance_to_segment(cursor, previous, point) : FLT_MAX;
        if (gap <= nearest) {
            nearest = gap;
            found = true;
            hit->distance = glms_vec3_norm(sight);
            hit->stray = gap / g->size;
        }
        has_previous = in_front;
        previous = point;
    }
    return found;
}

/// The angle of the part of the rim that is nearest the viewer.
static double near_side(const ng_gazef *g)
{
    const vec3s view = ng_gazef_view_vector(g);
    return ng_atan2_degrees(view.z, view.y);
}

static bool pick_edge_on(const ng_gazef *g, ng_widget_hit *hit)
{
    // The halves move opposite ways on screen. Where they overlap, the user means the near one.
    double middle = near_side(g);
    if (!hit_half_rim(g, middle, hit)) {
        middle += 180;
        if (!hit_half_rim(g, middle, hit))
            return false;
    }
    hit->stray = 0; // so that it ranks as a hit on the band does
    const int32_t heading = ng_heading_from(middle + 90);
    const double radius = (double)(NG_DISC_MIDDLE * g->size) * NG_ANCHORS_PER_UNIT;
    double anchor = 0;
    if (!travel_under_cursor(g, heading, &anchor))
        return false;
    hit->drag = (ng_drag){.anchor = ng_round(anchor, NG_DRAG_LIMIT),
                          .grip = NG_GRIP_TANGENT,
                          .tangent_heading = heading,
                          .tangent_radius = ng_round(ng_max(radius, 1), NG_DRAG_LIMIT)};
    return true;
}

static bool is_edge_on(const ng_gazef *g)
{
    const vec3s view = ng_gazef_view_vector(g);
    return fabsf(view.x) < NG_DISC_EDGE_ON * glms_vec3_norm(view);
}

static bool grip_directly(const ng_gazef *g, ng_widget_hit *hit)
{
    double degrees = 0;
    if (!angle_under_cursor(g, &degrees))
        return false;
    hit->drag = (ng_drag){.anchor = ng_round(degrees * ANCHORS_PER_DEGREE, NG_DRAG_LIMIT)};
    return true;
}

static bool pick_disc(const ng_gaze *gaze, ng_widget_hit *hit)
{
    const ng_gazef *g = NG_GAZEF(gaze);
    hit->stray = 0;
    if (!(g->size > 0))
        return false;
    return is_edge_on(g) ? pick_edge_on(g, hit) : hit_band(g, &hit->distance) && grip_directly(g, hit);
}

/// Just short of edge-on the band is three pixels wide, and a click that missed it would clear the selection.
static bool graze(const ng_gaze *gaze, ng_widget_hit *hit)
{
    const ng_gazef *g = NG_GAZEF(gaze);
    const double middle = near_side(g);
    return g->size > 0 && !is_edge_on(g) &&
           (hit_half_rim(g, middle, hit) || hit_half_rim(g, middle + 180, hit)) && grip_directly(g, hit);
}

static ng_drag drag_disc(const ng_gaze *gaze, ng_drag state)
{
    const ng_gazef *g = NG_GAZEF(gaze);
    double cursor = 0;
    if (state.grip == NG_GRIP_TANGENT) {
        if (travel_under_cursor(g, state.tangent_heading, &cursor)) {
            const double radians = (cursor - state.anchor) / ng_max(state.tangent_radius, 1);
            state.amount = ng_round(radians / NG_RADIANS_PER_DEGREE * NG_STEPS_PER_DEGREE, NG_DRAG_LIMIT);
        }
    } else if (angle_under_cursor(g, &cursor)) {
        const double steps = round((cursor * ANCHORS_PER_DEGREE - state.anchor) / NG_ANCHOR_STEPS);
        const double whole_turns = round((state.amount - steps) / NG_FULL_TURN);
        state.amount = ng_round(steps + whole_turns * NG_FULL_TURN, NG_DRAG_LIMIT);
    }
    return state;
}

static size_t disc_shapes(const ng_gaze *gaze, ng_shape *out)
{
    const ng_gazef *g = NG_GAZEF(gaze);
    out[0] = (ng_shape){
        .type = NG_SHAPE_RING, .radius = g->size, .inner_radius = NG_DISC_INNER * g->size, .opacity = 1};
    return g->size > 0 ? 1 : 0;
}

const ng_widget_kind ng_disc = {
    .motion = NG_WIDGET_TURNS, .pick = pick_disc, .graze = graze, .drag = drag_disc, .shapes = disc_shapes};

vec3s ng_disc_point(const ng_gaze *gaze, ng_drag state, double degrees)
{
    const ng_gazef *g = NG_GAZEF(gaze);
    if (state.grip == NG_GRIP_DIRECT)
        return glms_vec3_scale(radial((double)state.anchor / ANCHORS_PER_DEGREE + degrees),
                               NG_DISC_MIDDLE * g->size);
    const double travel = state.anchor + degrees * NG_RADIANS_PER_DEGREE * state.tangent_radius;
    return glms_vec3_scale(radial(ng_degrees(state.tangent_heading)), (float)(travel / NG_ANCHORS_PER_UNIT));
}
