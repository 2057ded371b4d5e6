#include "client/view/tags.h"

#define LABEL_GAP 16.0
#define AVATAR_RADIUS 8.0

static bool find_on_screen(const ng_camera *camera, ng_dvec position, ng_screen_point *point)
{
    if (ng_camera_depth(camera, position) < 1)
        return false;
    *point = ng_camera_project(camera, position);
    return ng_rect_contains((ng_rect){0, 0, camera->width, camera->height}, *point);
}

/// Above something that reaches `height` over `position`.
static void draw_tag(ng_canvas *canvas, const ng_frame *frame, ng_dvec position, double height,
                     const char *text, uint32_t colour)
{
    ng_screen_point point;
    if (!find_on_screen(&frame->camera, position, &point))
        return;
    const double lift =
        ng_min(height * ng_camera_magnification(&frame->camera, position), frame->camera.height / 4);
    ng_canvas_label(canvas, ng_screen_offset(point, 0, -lift - LABEL_GAP), text, colour, 1);
}

static double kind_radius(const ng_frame *frame, int32_t kind)
{
    return ng_length(ng_bounds_half(frame->world->level->kinds.items[kind].bounds));
}

static void draw_name(ng_canvas *canvas, const ng_frame *frame, const ng_player *player)
{
    ng_avatar avatar;
    if (!ng_scene_avatar(frame->scene, player->number, &avatar))
        return;
    const char *name = player->name.text;
    const uint32_t colour = ng_player_colour(player->number);
    if (ng_distance(avatar.head.position, frame->camera.eye) > NG_NEAREST_AVATAR)
        draw_tag(canvas, frame, avatar.head.position, AVATAR_RADIUS, name, colour);
    if (player->held != NG_HANDLE_NONE) {
        const ng_prop *held = ng_world_prop(frame->world, player->selection);
        draw_tag(canvas, frame, ng_scene_prop_pose(frame->scene, held).position,
                 kind_radius(frame, held->kind), name, colour);
    } else if (avatar.has_ghost) {
        draw_tag(canvas, frame, avatar.ghost.position, kind_radius(frame, player->status.stance.tool.kind),
                 name, colour);
    }
}

static bool find_cursor(const ng_frame *frame, ng_screen_point *point)
{
    const ng_dvec ahead = ng_along(frame->camera.eye, ng_aim_direction(frame->controls.stance.aim), 64);
    return find_on_screen(&frame->camera, ahead, point);
}

void ng_tags_draw(ng_canvas *canvas, const ng_frame *frame)
{
    for (size_t i = 0; i < frame->world->players.count; i++)
        draw_name(canvas, frame, ng_world_player_at(frame->world, i));
    const ng_verdict verdict = frame->self->status.ghost.verdict;
    ng_screen_point cursor;
    if (verdict != NG_PLACED && frame->shows_cursor && find_cursor(frame, &cursor)) {
        char reason[96];
        SDL_snprintf(reason, sizeof(reason), "Cannot place: %s", ng_verdict_text(verdict));
        ng_canvas_label(canvas, ng_screen_offset(cursor, 0, 40), reason, NG_BAD, 1);
    }
}

void ng_tags_draw_cursor(ng_canvas *canvas, const ng_frame *frame)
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
