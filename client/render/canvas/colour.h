// The editor's colours.
#pragma once

#include <math.h>
#include <stdint.h>

typedef struct ng_colour {
    uint8_t red, green, blue, alpha;
} ng_colour;

#define NG_INK 0xEEF1F5
#define NG_DIM_INK 0x9AA4B2
#define NG_PANEL 0x14181F
#define NG_ACCENT 0xFFC94A
#define NG_GOOD 0x6FD692
#define NG_BAD 0xFF5C57
#define NG_HAZE 0x39424F

/// From 0xRRGGBB and an opacity from 0 to 1.
static inline ng_colour ng_rgba(uint32_t rgb, double opacity)
{
    return (ng_colour){(uint8_t)(rgb >> 16), (uint8_t)(rgb >> 8), (uint8_t)rgb,
                       (uint8_t)lround(opacity * 255)};
}

static inline uint32_t ng_axis_colour(int axis)
{
    static const uint32_t colours[] = {0xF5484F, 0x7FD62E, 0x3D8DFF};
    return colours[axis];
}

/// None is near an axis's colour, or the red of a refusal.
static inline uint32_t ng_player_colour(uint32_t number)
{
    static const uint32_t colours[] = {0xFFB37A, 0x3FE0D0, 0xE58AFF, 0xFFE45C, 0xFF8FB8, 0xB4A4FF};
    return colours[number % (sizeof(colours) / sizeof(colours[0]))];
}
