#include "client/render/link_lines.h"

#include "client/editor/linking.h"
#include "client/render/gizmos/handle_draw.h"
#include "shared/math/glm.h"
#include "shared/sim/events/selection.h"
#include "shared/sim/keys/entity_list.h"
#include "shared/sim/parents/hierarchy.h"
#include "shared/sim/world/collision.h"
#include "shared/sim/world/filter.h"

#define FAINT_OPACITY 0.85
#define BRIGHT_WIDTH 2.0
#define EDGE_WIDTH 4.0 // of the dark line behind a bright one

// On the screen.
#define END_MARGIN 48 // in units, for the middle of an entity's box and for the arrow's head
#define FAINT_HEAD 11.0
#define BRIGHT_HEAD 13.0
#define PROMPT_OFFSET 52.0

// A long line has several arrowheads, so that one is in view.
#define HEAD_SPACING 160.0 // in units
#define MOST_HEADS 6

#define MOST_PARENT_LINES 64 // more would hide the props
#define PARENT_COLOUR 0xE8E8E8

/// Where the cursor is on nothing, in units.
#define FARTHEST_LOOSE_END 2048.0

static const uint32_t colours[NG_LINK_TYPE_COUNT] = {[NG_LINK_TARGET] = 0x2BF08A,
                                                     [NG_LINK_KILL] = 0xFF4F9A,
                                                     [NG_LINK_PATH] = 0x2FB4FF,
                                                     [NG_LINK_OUTPUT] = 0xFF9626,
                                                     [NG_LINK_OTHER] = 0xB58CFF};

static const char vertex_source[] = "layout(location = 0) in vec3 from_eye;\n"
                                    "layout(location = 1) in vec4 colour;\n"
                                    "flat out vec4 ink;\n"
                                    "void main() { ink = colour; gl_Position = project(from_eye); }\n";

static const char fragment_source[] = "flat in vec4 ink;\n"
                                      "out vec4 pixel;\n"
                                      "void main() { pixel = ink; }\n";

bool ng_link_renderer_init(ng_link_renderer *renderer, ng_error *error)
{
    static const ng_attribute attributes[] = {{3, GL_FLOAT, offsetof(ng_line_vertex, from_eye)},
                                              {4, GL_UNSIGNED_BYTE, offsetof(ng_line_vertex, colour)},
                                              {0}};
    glGenVertexArrays(1, &renderer->layout);
    glBindVertexArray(renderer->layout);
    glGenBuffers(1, &renderer->buffer);
    glBindBuffer(GL_ARRAY_BUFFER, renderer->buffer);
    ng_shader_bind_attributes(0, attributes, sizeof(ng_line_vertex), false);
    renderer->program = ng_shader_create(vertex_source, fragment_source, error);
    return renderer->program != 0;
}

void ng_link_renderer_free(ng_link_renderer *renderer)
{
    free(renderer->vertices.items);
}

/// A line and its arrowheads, as pairs of points.
typedef struct arrow {
    size_t count;
    ng_dvec points[2 + 4 * MOST_HEADS];
} arrow;

/// The heads face the camera, and are `size` long on the screen unless the line is too short for that.
static arrow arrow_between(const ng_camera *camera, ng_dvec from, ng_dvec to, double size)
{
    arrow made = {2, .points = {from, to}};
    const double length = ng_distance(from, to);
    const ng_dvec way = ng_normalize(ng_sub(to, from));
    const int heads = (int)ng_clamp(length / HEAD_SPACING, 1, MOST_HEADS);
    for (int i = 0; i < heads; i++) {
        // Past the middle, so that those of two opposite links do not meet.
        const ng_dvec tip = ng_lerp(from, to, (i + 0.6) / heads);
        if (ng_camera_depth(camera, tip) < 1)
            continue;
        const double reach = ng_min(size / ng_camera_magnification(camera, tip), length / 8);
        const ng_dvec side = ng_normalize(ng_cross(way, ng_sub(tip, ng_camera_eye_for(camera, tip))));
        for (int sign = -1; sign <= 1; sign += 2) {
            made.points[made.count++] = ng_along(ng_along(tip, way, -reach), side, sign * reach / 2);
            made.points[made.count++] = tip;
        }
    }
    return made;
}

/// Of its box, as it is drawn. False if it has gone.
static bool find_middle(const ng_frame *frame, ng_id id, ng_dvec *middle)
{
    const ng_prop *prop = ng_world_prop(frame->world, id);
    if (prop == NULL || !ng_prop_exists(prop))
        return false;
    const ng_kind *kind = ng_prop_kind(frame->world->level, prop);
    const ng_shown_pose pose = ng_scene_prop_pose(frame->scene, prop);
    const ng_prop shown = ng_shown_as_prop(pose, *prop);
    const ng_basis basis = ng_prop_basis(frame->world->level, &shown);
    *middle = kind->hulls.count > 0
                  ? ng_add(pose.position, ng_to_world(&basis, ng_bounds_centre(kind->bounds)))
                  : pose.position;
    return true;
}

static arrow arrow_of(const ng_frame *frame, const ng_link_line *line, double head_size)
{
    ng_dvec from;
    ng_dvec to;
    if (!find_middle(frame, line->from, &from) || !find_middle(frame, line->to, &to) ||
        (ng_camera_depth(&frame->camera, from) < 0 && ng_camera_depth(&frame->camera, to) < 0))
        return (arrow){0};
    return arrow_between(&frame->camera, from, to, head_size);
}

/// Cheap, and errs towards showing.
static bool may_show(const ng_frame *frame, const ng_occlusion *occlusion, const ng_link_line *line)
{
    const ng_prop *ends[] = {ng_world_prop(frame->world, line->from), ng_world_prop(frame->world, line->to)};
    ng_bounds bounds = ng_bounds_empty();
    for (size_t i = 0; i < NG_COUNT(ends); i++) {
        if (ends[i] == NULL || ends[i]->holder != 0 || ng_scene_is_smoothing(frame->scene, ends[i]->id))
            return true;
        bounds = ng_bounds_including(bounds, ng_point_vector(ends[i]->pose.position));
    }
    return ng_occlusion_shows(occlusion, ng_bounds_grown(bounds, END_MARGIN));
}

static void draw_faint(ng_link_renderer *renderer, const ng_frame *frame, const ng_occlusion *occlusion,
                       const ng_link_lines *lines)
{
    renderer->vertices.count = 0;
    NG_EACH (const ng_link_line, line, *lines) {
        const arrow shape = may_show(frame, occlusion, line) ? arrow_of(frame, line, FAINT_HEAD) : (arrow){0};
        for (size_t i = 0; i < shape.count; i++)
            NG_PUSH(renderer->vertices,
                    (ng_line_vertex){ng_narrow(ng_sub(shape.points[i], frame->camera.eye)),
                                     ng_rgba(colours[line->type], FAINT_OPACITY)});
    }
    if (renderer->vertices.count == 0)
        return;
    ng_shader_use(renderer->program, &frame->camera);
    glBindVertexArray(renderer->layout);
    glBindBuffer(GL_ARRAY_BUFFER, renderer->buffer);
    glBufferData(GL_ARRAY_BUFFER, (GLsizeiptr)(renderer->vertices.count * sizeof(ng_line_vertex)),
                 renderer->vertices.items, GL_STREAM_DRAW);
    glDrawArrays(GL_LINES, 0, (GLsizei)renderer->vertices.count);
}

static void draw_bright(ng_canvas *canvas, const ng_frame *frame, const arrow *shape, uint32_t colour)
{
    const ng_handle_draw draw = {canvas, &frame->camera,
                                 .gizmo_frame.pivot = ng_point_from(frame->camera.eye)};
    for (size_t i = 0; i < shape->count; i += 2)
        ng_handle_draw_line(&draw, shape->points[i], shape->points[i + 1], EDGE_WIDTH,
                            ng_rgba(NG_PANEL, 0.45));
    for (size_t i = 0; i < shape->count; i += 2)
        ng_handle_draw_line(&draw, shape->points[i], shape->points[i + 1], BRIGHT_WIDTH, ng_rgba(colour, 1));
}

/// From each child to its parent, in and below the selection.
static void draw_parents(ng_canvas *canvas, const ng_frame *frame)
{
    const ng_ids props = ng_selection_with_members(frame->world, frame->self->number);
    for (size_t i = 0, drawn = 0; i < props.count && drawn < MOST_PARENT_LINES; i++) {
        const ng_prop *parent = ng_world_parent(frame->world, ng_world_prop(frame->world, props.items[i]));
        if (parent == NULL)
            continue;
        const arrow shape =
            arrow_of(frame, &(ng_link_line){.from = props.items[i], .to = parent->id}, FAINT_HEAD);
        draw_bright(canvas, frame, &shape, PARENT_COLOUR);
        drawn++;
    }
}

/// From the selection to what is under the cursor.
static void draw_next_link(ng_canvas *canvas, const ng_frame *frame)
{
    const ng_ray ray = ng_editor_state_ray(frame->state);
    const ng_ids selection = ng_selection_of(frame->world, frame->self->number);
    ng_dvec to;
    const bool is_on_entity = find_middle(frame, frame->hover.prop, &to);
    if (!is_on_entity)
        to = ng_ray_at(ray, ng_world_trace_solids(frame->world, ray, FARTHEST_LOOSE_END));
    for (size_t i = 0; i < selection.count; i++) {
        const ng_kind *kind =
            ng_prop_kind(frame->world->level, ng_world_prop(frame->world, selection.items[i]));
        ng_dvec from;
        if (!(ng_kind_has_keys(kind) || frame->state->is_attaching) || kind->freedom == NG_FIXED ||
            !find_middle(frame, selection.items[i], &from))
            continue;
        const arrow shape = arrow_between(&frame->camera, from, to, BRIGHT_HEAD);
        draw_bright(canvas, frame, &shape, is_on_entity ? NG_ACCENT : NG_DIM_INK);
    }
}

static void draw_prompt(ng_canvas *canvas, const ng_frame *frame)
{
    const ng_prop *prop = ng_world_prop(frame->world, frame->hover.prop);
    const bool is_on_target = prop != NULL && !ng_is_selected(frame->world, frame->self->number, prop->id);
    char text[2 * sizeof(ng_name) + 48];
    if (is_on_target)
        SDL_snprintf(text, sizeof(text), "Click to make this %s the %s",
                     ng_name_from(ng_prop_class(frame->world->level, &frame->world->blobs, prop)).text,
                     ng_linking_subject(frame->state));
    else
        SDL_snprintf(text, sizeof(text), "Click %s for the %s. Esc cancels",
                     frame->state->is_attaching ? "a prop" : "an entity", ng_linking_subject(frame->state));
    ng_canvas_label(canvas, ng_screen_offset(ng_editor_state_aim(frame->state), 0, PROMPT_OFFSET), text,
                    is_on_target ? NG_ACCENT : NG_INK, 1);
}

void ng_link_renderer_draw(ng_link_renderer *renderer, ng_canvas *canvas, const ng_frame *frame,
                           const ng_occlusion *occlusion, const ng_link_graph *graph)
{
    if (frame->state->link_view == NG_LINKS_OF_ALL)
        draw_faint(renderer, frame, occlusion, &graph->lines);
    for (size_t i = 0; i < graph->selected.count && frame->state->link_view != NG_LINKS_OF_NONE; i++) {
        const arrow shape = arrow_of(frame, &graph->selected.items[i], BRIGHT_HEAD);
        draw_bright(canvas, frame, &shape, colours[graph->selected.items[i].type]);
    }
    if (frame->state->link_view != NG_LINKS_OF_NONE && !ng_is_carrying(frame->self))
        draw_parents(canvas, frame);
    if (frame->activity == NG_WHEN_LINKING && frame->shows_cursor) {
        draw_next_link(canvas, frame);
        draw_prompt(canvas, frame);
    }
}
