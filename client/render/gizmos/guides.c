#include "client/render/gizmos/guides.h"

#include "client/render/gizmos/brush_gizmos.h"
#include "shared/math/trig.h"
#include "shared/sim/edit/drag_delta.h"
#include "shared/widget/disc.h"

#include <stdio.h>

#define ARC_SEGMENTS 64
#define GUIDE_DEPTHS 20.0
#define TICKS_EACH_WAY 12
#define GRID_EACH_WAY 6

/// In the window's units. Closer ticks would be a smear, so some are left out.
#define LEAST_TICK_GAP 7.0
#define TICK_LENGTH 5.0

static double magnification(const ng_handle_draw *s)
{
    return ng_camera_magnification(s->camera, ng_point_vector(s->gizmo_frame.pivot));
}

/// A multiple of `step` that looks far enough apart.
static double thinned(double step, double screen_per_step)
{
    return step * exp2(ng_max(ceil(log2(LEAST_TICK_GAP / (step * screen_per_step))), 0));
}

/// The offsets along `way` from the handle to the snap marks round it are `first` plus multiples of `gap`.
typedef struct marks {
    ng_dvec direction;
    double first, gap; // in units; no gap: no snapping
} marks;

static marks marks_along(const ng_handle_draw *s, const ng_frame *frame, int way)
{
    const ng_snap_marks snap_marks = ng_hold_snap_marks(frame->world, frame->self, way);
    const ng_placed_handle held = ng_handle_placed(s->handle, s->gizmo_frame);
    marks m = {.direction = ng_placed_basis(&held).axis[way]};
    if (snap_marks.step > 0) {
        m.gap = thinned(snap_marks.step / NG_STEPS_PER_UNIT, magnification(s));
        m.first =
            remainder((snap_marks.offset - frame->self->hold.delta.values[way]) / NG_STEPS_PER_UNIT, m.gap);
    }
    return m;
}

static void draw_ticks(const ng_handle_draw *s, marks m, uint32_t colour)
{
    const ng_dvec centre = ng_point_vector(s->gizmo_frame.pivot);
    const ng_dvec across =
        ng_normalize(ng_cross(m.direction, ng_sub(centre, ng_camera_eye_for(s->camera, centre))));
    for (int i = -TICKS_EACH_WAY; i <= TICKS_EACH_WAY && m.gap > 0; i++) {
        const ng_dvec at = ng_along(centre, m.direction, m.first + i * m.gap);
        const double half = TICK_LENGTH / ng_camera_magnification(s->camera, at);
        ng_handle_draw_line(s, ng_along(at, across, -half), ng_along(at, across, half), 1.5,
                            ng_rgba(colour, 1 - abs(i) / (TICKS_EACH_WAY + 2.0)));
    }
}

/// The lines of the grid that cross `m`'s axis and run along `other`'s, in a round patch.
static void draw_grid_lines(const ng_handle_draw *s, marks m, marks other)
{
    for (int i = -GRID_EACH_WAY; i <= GRID_EACH_WAY && m.gap > 0; i++) {
        const double share = abs(i) / (GRID_EACH_WAY + 0.5);
        const double half = (GRID_EACH_WAY + 0.5) * m.gap * sqrt(1 - share * share);
        const ng_dvec at = ng_along(ng_point_vector(s->gizmo_frame.pivot), m.direction, m.first + i * m.gap);
        ng_handle_draw_line(s, ng_along(at, other.direction, -half), ng_along(at, other.direction, half), 1,
                            ng_rgba(0xFFFFFF, 0.7 - 0.5 * share));
    }
}

static void draw_axis(const ng_handle_draw *s, ng_dvec direction, uint32_t colour)
{
    const ng_dvec centre = ng_point_vector(s->gizmo_frame.pivot);
    const double length = GUIDE_DEPTHS * ng_camera_depth(s->camera, centre);
    ng_handle_draw_line(s, ng_along(centre, direction, -length), ng_along(centre, direction, length), 1.2,
                        ng_rgba(colour, 0.8));
}

/// A control and a face each go a way of their own, which is none of the axes.
static bool has_own_way(const ng_player *holder)
{
    return ng_handle_is_control(holder->hold.handle) || ng_grab_is_of_face(ng_part_grab_type(holder->part));
}

static void draw_slide(const ng_handle_draw *s, const ng_frame *frame)
{
    const ng_handle_info *info = ng_handle_describe(s->handle);
    const ng_placed_handle held = ng_handle_placed(s->handle, s->gizmo_frame);
    for (int way = 0; way < 3 && info->axes != NG_AXES_VIEW; way++) {
        if (!ng_placed_sets(&held, way))
            continue;
        const marks m = marks_along(s, frame, way);
        const uint32_t colour = has_own_way(frame->self) ? NG_INK : ng_axis_colour(way);
        if (info->kind->is_planar)
            draw_grid_lines(s, m, marks_along(s, frame, 3 - way - info->axis));
        else
            draw_ticks(s, m, colour);
        draw_axis(s, m.direction, colour);
    }
    const ng_dvec start = ng_point_vector(frame->self->gizmo_frame.pivot);
    ng_handle_draw_line(s, start, ng_point_vector(s->gizmo_frame.pivot), 2.5, ng_rgba(NG_INK, 0.9));
    if (ng_camera_depth(s->camera, start) > 1)
        ng_canvas_dot(s->canvas, ng_camera_project(s->camera, start), 3.5, ng_rgba(NG_INK, 1));
    if (ng_is_dragging_corner(frame->self))
        ng_brush_gizmos_draw_lit_corner(s->canvas, frame, ng_point_vector(s->gizmo_frame.pivot), s->colour);
    else
        ng_handle_draw_shapes(s);
}

static void draw_turn(const ng_handle_draw *s, const ng_frame *frame)
{
    const ng_hold *hold = &frame->self->hold;
    const double radius = NG_DISC_MIDDLE * s->gaze.size;
    const vec3s grabbed = ng_disc_point(&s->gaze, hold->drag, 0);
    const double pressed = hold->drag.grip == NG_GRIP_DIRECT ? ng_atan2_degrees(grabbed.z, grabbed.y)
                                                             : ng_degrees(hold->drag.tangent_heading) - 90;
    const double start = ng_is_dragging_key(frame->self) ? 0 : pressed; // where the key's direction was
    const double sweep = ng_degrees(hold->delta.values[0] % NG_FULL_TURN);
    const ng_snap_marks snap_marks = ng_hold_snap_marks(frame->world, frame->self, 0);
    const double gap = snap_marks.step > 0 ? thinned(snap_marks.step / NG_STEPS_PER_DEGREE,
                                                     radius * magnification(s) * NG_RADIANS_PER_DEGREE)
                                           : 0;
    for (int i = 0; gap > 0 && i * gap < 360; i++) {
        const double degrees = start + snap_marks.offset / NG_STEPS_PER_DEGREE + i * gap;
        ng_canvas_line(s->canvas, ng_handle_draw_project(s, ng_handle_draw_round_axis(radius, degrees)),
                       ng_handle_draw_project(s, ng_handle_draw_round_axis(radius * 1.14, degrees)), 1.5,
                       ng_rgba(NG_INK, 0.9));
    }
    ng_screen_point slice[3] = {ng_handle_draw_project(s, ng_vec3(0, 0, 0)),
                                ng_handle_draw_project(s, ng_handle_draw_round_axis(radius, start))};
    ng_canvas_line(s->canvas, slice[0], slice[1], 1.2, ng_rgba(s->colour, 0.7));
    for (int i = 1; i <= ARC_SEGMENTS; i++) {
        slice[2] =
            ng_handle_draw_project(s, ng_handle_draw_round_axis(radius, start + sweep * i / ARC_SEGMENTS));
        ng_canvas_triangle(s->canvas, slice, ng_rgba(s->colour, 0.3));
        slice[1] = slice[2];
    }
    ng_canvas_line(s->canvas, slice[0], slice[1], 2, ng_rgba(s->colour, 1));
    ng_handle_draw_shapes(s);
}

/// The handle grows with the factor, so that the grabbed point stays under the cursor.
static void draw_scaling(const ng_handle_draw *s, const ng_frame *frame)
{
    const ng_handle_info *info = ng_handle_describe(s->handle);
    const double factor = 1 + (double)frame->self->hold.delta.values[0] / NG_FACTOR_ONE;
    const double reach = (double)frame->self->hold.drag.anchor / NG_ANCHOR_STEPS / NG_STEPS_PER_UNIT;
    if (info->axes == NG_AXES_VIEW) {
        ng_handle_draw grown = *s;
        grown.gaze.size = reach * factor;
        ng_handle_draw_shapes(&grown);
        return;
    }
    const ng_snap_marks snap_marks = ng_hold_snap_marks(frame->world, frame->self, 0);
    marks m = {.direction = ng_rotation_basis(s->gizmo_frame.axes).axis[info->axis]};
    if (snap_marks.step > 0 && reach > 0) {
        m.gap = thinned(snap_marks.step / NG_FACTOR_ONE * reach, magnification(s));
        m.first = remainder((1 + snap_marks.offset / NG_FACTOR_ONE) * reach, m.gap);
    }
    draw_axis(s, m.direction, ng_axis_colour(info->axis));
    draw_ticks(s, m, ng_axis_colour(info->axis));
    const ng_dvec centre = ng_point_vector(s->gizmo_frame.pivot);
    const ng_dvec grabbed = ng_along(centre, m.direction, reach * factor);
    ng_handle_draw_line(s, centre, grabbed, 4, ng_rgba(s->colour, 1));
    if (ng_camera_depth(s->camera, grabbed) > 1)
        ng_canvas_dot(s->canvas, ng_camera_project(s->camera, grabbed), 7, ng_rgba(s->colour, 1));
}

static void describe_delta(const ng_player *holder, char *text, size_t size)
{
    const ng_hold *hold = &holder->hold;
    const ng_handle_info *info = ng_handle_describe(hold->handle);
    const ng_placed_handle held = {.handle = ng_handle_widget(hold->handle)};
    const int32_t *values = hold->delta.values;
    static const char *const letters[] = {"X ", "Y ", "Z "};
    const bool has_axis = info->axes == NG_AXES_CHOSEN || info->axes == NG_AXES_LOCAL;
    if (info->kind->motion == NG_WIDGET_TURNS)
        snprintf(text, size, "%s%+.1f\u00B0", has_axis ? letters[info->axis] : "", ng_degrees(values[0]));
    if (info->kind->motion == NG_WIDGET_SCALES)
        snprintf(text, size, "%s\u00D7%.3f", has_axis ? letters[info->axis] : "",
                 1 + (double)values[0] / NG_FACTOR_ONE);
    for (int way = 0; way < 3 && info->kind->motion == NG_WIDGET_SLIDES; way++) {
        const size_t used = strlen(text);
        if (ng_placed_sets(&held, way))
            snprintf(text + used, size - used, "%s%s%+.2f", used > 0 ? "   " : "",
                     has_own_way(holder) ? "" : letters[way], (double)values[way] / NG_STEPS_PER_UNIT);
    }
    if (hold->stop != NG_REFUSED_NOTHING)
        SDL_strlcat(text, "  (limit)", size);
}

static void draw_number(const ng_handle_draw *s, const ng_frame *frame)
{
    char text[128] = "";
    describe_delta(frame->self, text, sizeof(text));
    const double below = 26 + s->gaze.size * magnification(s);
    const ng_screen_point place = ng_screen_offset(ng_handle_draw_project(s, ng_vec3(0, 0, 0)), 0, below);
    ng_canvas_label(s->canvas, place, text, NG_INK, 1);
    const bool is_nonsense = frame->controls.input.tool.typed.state == NG_TYPED_NONSENSE;
    snprintf(text, sizeof(text), "= %s|%s", frame->state->typed.text, is_nonsense ? "  not a number" : "");
    if (frame->state->typed.text[0] != '\0')
        ng_canvas_label(s->canvas, ng_screen_offset(place, 0, 25), text, is_nonsense ? NG_BAD : NG_ACCENT, 1);
}

void ng_guides_draw(const ng_handle_draw *held, const ng_frame *frame)
{
    static void (*const draw[])(const ng_handle_draw *, const ng_frame *) = {
        [NG_WIDGET_SLIDES] = draw_slide, [NG_WIDGET_TURNS] = draw_turn, [NG_WIDGET_SCALES] = draw_scaling};
    draw[ng_handle_describe(held->handle)->kind->motion](held, frame);
    draw_number(held, frame);
}
