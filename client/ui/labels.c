#include "client/ui/labels.h"

#include "client/view/declutter.h"
#include "shared/sim/edit/marquee.h"
#include "shared/sim/keys/entity_list.h"
#include "shared/sim/place/ghost.h"
#include "shared/sim/world/world_brushes.h"

#define LABEL_GAP 16.0
#define AVATAR_RADIUS 8.0

static bool find_on_screen(const ng_camera *camera, ng_dvec position, ng_screen_point *point)
{
    if (ng_camera_depth(camera, position) < 1)
        return false;
    *point = ng_camera_project(camera, position);
    return ng_rect_contains((ng_rect){0, 0, camera->width, camera->height}, *point);
}

/// The place for a label above something that reaches `height` over `position`.
static bool find_above(const ng_camera *camera, ng_dvec position, double height, ng_screen_point *point)
{
    if (!find_on_screen(camera, position, point))
        return false;
    point->y -= ng_min(height * ng_camera_magnification(camera, position), camera->height / 4) + LABEL_GAP;
    return true;
}

typedef struct name_labels {
    ng_canvas *canvas;
    const ng_frame *frame;
    ng_labels labels;
} name_labels;

static void add_name(name_labels *names, const ng_player *player, ng_dvec position, double height)
{
    const ng_camera *camera = &names->frame->camera;
    ng_screen_point point;
    if (find_above(camera, position, height + AVATAR_RADIUS, &point))
        NG_PUSH(names->labels, (ng_label){ng_canvas_label_rect(names->canvas, point, player->name.text),
                                          ng_camera_depth(camera, position), player->number});
}

/// Over the player's head, and over what they drag or place.
static void add_names(name_labels *names, const ng_player *player)
{
    const ng_frame *frame = names->frame;
    ng_avatar avatar;
    if (!ng_scene_avatar(frame->scene, player->number, &avatar))
        return;
    if (ng_distance(avatar.head.position, frame->camera.eye) > NG_NEAREST_AVATAR)
        add_name(names, player, avatar.head.position, 0);
    if (ng_is_dragging(player)) {
        const ng_prop *control = ng_world_prop(frame->world, player->control);
        const double height = control != NULL || ng_is_dragging_key(player)
                                  ? 0
                                  : ng_bounds_half(ng_world_widget(frame->world, player->number)->bounds).z;
        add_name(names, player, ng_point_vector(avatar.pivot), height);
    } else if (avatar.has_ghost) {
        const ng_prop ghost = ng_ghost_prop(frame->world, player, player->status.ghost);
        add_name(names, player, avatar.ghost.position,
                 ng_bounds_half(ng_prop_bounds(frame->world->level, &frame->world->blobs, &ghost)).z);
    }
}

static void draw_names(ng_canvas *canvas, const ng_frame *frame)
{
    name_labels names = {canvas, frame, {0}};
    for (size_t i = 0; i < frame->world->players.count; i++)
        add_names(&names, ng_world_player_at(frame->world, i));
    ng_declutter(&names.labels);
    NG_EACH (const ng_label, label, names.labels)
        ng_canvas_pill(canvas, label->rect, ng_world_player(frame->world, label->player)->name.text,
                       ng_player_colour(label->player), 1);
    free(names.labels.items);
}

/// An entity is drawn as a plain box, so its class is named.
static void draw_hovered_class(ng_canvas *canvas, const ng_frame *frame)
{
    const ng_prop *prop = ng_world_prop(frame->world, frame->hover.prop);
    if (prop == NULL || frame->hover.handle != NG_HANDLE_NONE ||
        !ng_kind_is_entity(ng_prop_kind(frame->world->level, prop)))
        return;
    const ng_bounds bounds = ng_world_prop_bounds(frame->world, prop);
    ng_screen_point point;
    if (find_above(&frame->camera, ng_bounds_centre(bounds), ng_bounds_half(bounds).z, &point))
        ng_canvas_label(canvas, point,
                        ng_name_from(ng_prop_class(frame->world->level, &frame->world->blobs, prop)).text,
                        NG_INK, 1);
}

/// Nothing else shows that a brush is part of an entity.
static void draw_hovered_entity(ng_canvas *canvas, const ng_frame *frame)
{
    const ng_world *world = frame->world;
    const ng_prop *prop = ng_world_prop(world, frame->hover.prop);
    const ng_prop *entity = prop != NULL && ng_prop_is_brush(prop) ? ng_world_entity_of(world, prop) : NULL;
    if (entity != NULL && frame->hover.handle == NG_HANDLE_NONE)
        ng_canvas_label(canvas, ng_screen_offset(frame->mouse.point, 0, 2 * LABEL_GAP),
                        ng_name_from(ng_prop_class(world->level, &world->blobs, entity)).text, NG_INK, 1);
}

static ng_dvec ahead(const ng_frame *frame, ng_aim aim)
{
    return ng_along(ng_point_vector(frame->controls.eye), ng_aim_direction(aim), 64);
}

static bool find_cursor(const ng_frame *frame, ng_screen_point *point)
{
    return find_on_screen(&frame->camera, ahead(frame, frame->controls.input.aim), point);
}

static void draw_marquee(ng_canvas *canvas, const ng_frame *frame)
{
    const ng_status *status = &frame->self->status;
    const bool is_ortho = ng_editor_state_is_ortho(frame->state);
    const ng_dvec ends[] = {is_ortho ? frame->state->box_corner : ahead(frame, status->marquee.corner),
                            ahead(frame, status->input.aim)};
    if (!(is_ortho ? status->marquee.is_open : ng_marquee_is_drawn(status)) ||
        ng_camera_depth(&frame->camera, ends[0]) < 1 || ng_camera_depth(&frame->camera, ends[1]) < 1)
        return;
    const ng_screen_point from = ng_camera_project(&frame->camera, ends[0]);
    const ng_screen_point to = ng_camera_project(&frame->camera, ends[1]);
    const ng_screen_point corners[] = {from, {to.x, from.y}, to, {from.x, to.y}};
    ng_canvas_polygon(canvas, corners, NG_COUNT(corners), ng_rgba(NG_ACCENT, 0.12));
    for (size_t i = 0; i < NG_COUNT(corners); i++)
        ng_canvas_line(canvas, corners[i], corners[(i + 1) % NG_COUNT(corners)], 1.2, ng_rgba(NG_ACCENT, 1));
}

static void draw_crosshair(ng_canvas *canvas)
{
    const ng_screen_point middle = {canvas->width / 2, canvas->height / 2};
    for (int arm = 0; arm < 8; arm++) { // the first four are a dark edge for the rest
        const double right = (arm % 4 == 0) - (arm % 4 == 1);
        const double down = (arm % 4 == 2) - (arm % 4 == 3);
        ng_canvas_line(canvas, ng_screen_offset(middle, 4 * right, 4 * down),
                       ng_screen_offset(middle, 11 * right, 11 * down), arm < 4 ? 4 : 2,
                       arm < 4 ? ng_rgba(NG_PANEL, 0.7) : ng_rgba(0xFFFFFF, 1));
    }
}

void ng_labels_draw(ng_canvas *canvas, const ng_frame *frame)
{
    draw_names(canvas, frame);
    draw_hovered_class(canvas, frame);
    draw_hovered_entity(canvas, frame);
    draw_marquee(canvas, frame);
    if (frame->state->is_first_person)
        draw_crosshair(canvas);
    const ng_verdict verdict = frame->self->status.ghost.verdict;
    ng_screen_point cursor;
    if (verdict != NG_PLACED && frame->shows_cursor && find_cursor(frame, &cursor)) {
        char reason[96];
        SDL_snprintf(reason, sizeof(reason), "Cannot place: %s", ng_verdict_text(verdict));
        ng_canvas_label(canvas, ng_screen_offset(cursor, 0, 40), reason, NG_BAD, 1);
    }
}

void ng_labels_draw_cursor(ng_canvas *canvas, const ng_frame *frame)
{
    ng_screen_point tip;
    if (!find_cursor(frame, &tip))
        return;
    const ng_screen_point outer[] = {ng_screen_offset(tip, -1, -2), ng_screen_offset(tip, 13, 12),
                                     ng_screen_offset(tip, -1, 18)};
    const ng_screen_point inner[] = {ng_screen_offset(tip, 0.5, 1.5), ng_screen_offset(tip, 10.3, 11.5),
                                     ng_screen_offset(tip, 0.5, 15.7)};
    ng_canvas_polygon(canvas, outer, 3, ng_rgba(0x000000, 1));
    ng_canvas_polygon(canvas, inner, 3, ng_rgba(0xFFFFFF, 1));
}
