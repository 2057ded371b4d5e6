#pragma once

#include <stdbool.h>

/// In the canvas's units, of which a dense display or a larger scale has several pixels to one. The origin is
/// the top left corner.
typedef struct ng_screen_point {
    double x, y;
} ng_screen_point;

typedef struct ng_rect {
    double left, top, width, height;
} ng_rect;

static inline bool ng_rect_contains(ng_rect rect, ng_screen_point point)
{
    return point.x >= rect.left && point.x < rect.left + rect.width && point.y >= rect.top &&
           point.y < rect.top + rect.height;
}

static inline bool ng_rects_overlap(ng_rect a, ng_rect b)
{
    return a.left < b.left + b.width && b.left < a.left + a.width && a.top < b.top + b.height &&
           b.top < a.top + a.height;
}

static inline ng_screen_point ng_screen_offset(ng_screen_point point, double right, double down)
{
    point.x += right;
    point.y += down;
    return point;
}
