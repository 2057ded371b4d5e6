#include "client/ui/pings.h"

#include "client/view/ping_spot.h"

#include <stdio.h>

#define SHOWN_SECONDS 6.0
#define EDGE_MARGIN 26.0
#define RING_POINTS 32

/// Only so many of the newest lines are searched, and only so many marks drawn.
#define SEARCHED_LINES 1000
#define MOST_MARKS 32

static void draw_ring(ng_canvas *canvas, ng_screen_point centre, double radius, double width,
                      ng_colour colour)
{
    ng_screen_point points[RING_POINTS + 1];
    ng_colour colours[RING_POINTS + 1];
    for (int i = 0; i <= RING_POINTS; i++) {
        const double angle = 2 * M_PI * i / RING_POINTS;
        points[i] = ng_screen_offset(centre, radius * cos(angle), radius * sin(angle));
        colours[i] = colour;
    }
    ng_canvas_stroke(canvas, points, colours, NG_COUNT(points), width);
}

static void draw_arrow(ng_canvas *canvas, ng_ping_spot spot, double size, ng_colour colour)
{
    const ng_screen_point way = {spot.outward.x * size, spot.outward.y * size};
    const ng_screen_point corners[] = {
        ng_screen_offset(spot.point, way.x, way.y),
        ng_screen_offset(spot.point, -0.5 * way.x - 0.6 * way.y, -0.5 * way.y + 0.6 * way.x),
        ng_screen_offset(spot.point, -0.5 * way.x + 0.6 * way.y, -0.5 * way.y - 0.6 * way.x)};
    ng_canvas_polygon(canvas, corners, NG_COUNT(corners), colour);
}

/// Each shape has a dark edge, so that it shows on any wall.
static void draw_mark(ng_canvas *canvas, const ng_frame *frame, const ng_chat_line *ping, ng_rect border,
                      double age)
{
    const double opacity = ng_min(SHOWN_SECONDS - age, 1);
    const uint32_t colour = ng_player_colour(ping->player);
    const ng_colour edge = ng_rgba(NG_PANEL, 0.8 * opacity);
    const ng_dvec position = ng_point_vector(ping->spot);
    const ng_ping_spot spot = ng_ping_spot_find(&frame->camera, position, border);
    const double pulse = age - floor(age);
    draw_ring(canvas, spot.point, 12 + 26 * pulse, 2, ng_rgba(colour, (1 - pulse) * opacity));
    if (spot.is_at_edge) {
        draw_arrow(canvas, spot, 20, edge);
        draw_arrow(canvas, spot, 15, ng_rgba(colour, opacity));
    } else {
        draw_ring(canvas, spot.point, 11, 6, edge);
        draw_ring(canvas, spot.point, 11, 3, ng_rgba(colour, opacity));
        ng_canvas_dot(canvas, spot.point, 4.5, edge);
        ng_canvas_dot(canvas, spot.point, 3, ng_rgba(colour, opacity));
    }
    char label[sizeof(ng_name) + 32];
    snprintf(label, sizeof(label), frame->camera.zoom > 0 ? "%s" : "%s  %.0f units", ping->name.text,
             ng_distance(position, frame->camera.eye));
    const bool is_near_top = spot.point.y < border.top + 2 * EDGE_MARGIN;
    ng_canvas_label(canvas, ng_screen_offset(spot.point, 0, is_near_top ? 32 : -32), label, colour, opacity);
}

void ng_pings_draw(ng_canvas *canvas, const ng_frame *frame, ng_rect room)
{
    const ng_rect border = {room.left + EDGE_MARGIN, room.top + EDGE_MARGIN, room.width - 2 * EDGE_MARGIN,
                            room.height - 2 * EDGE_MARGIN};
    uint32_t players[MOST_MARKS];
    size_t marks = 0;
    const size_t count = ng_chat_count(frame->chat);
    for (size_t i = count; i-- > 0 && count - i <= SEARCHED_LINES && marks < MOST_MARKS;) {
        const ng_chat_line *line = ng_chat_line_at(frame->chat, i);
        const double age = ng_max(ng_time_to_seconds(frame->scene->now - line->shown_at), 0);
        if (line->type != NG_POST_PING || age >= SHOWN_SECONDS)
            continue;
        size_t known = 0;
        while (known < marks && players[known] != line->player)
            known++;
        if (known < marks)
            continue;
        players[marks++] = line->player;
        draw_mark(canvas, frame, line, border, age);
    }
}
