// What the selected brushes, and those of the selected entities, have in common. It needs no window.
#pragma once

#include "client/brushes/brush_commands.h"

#define NG_MOST_SUMMARISED_TEXTURES 4

typedef struct ng_brush_summary {
    size_t count;   // that are selected themselves
    bool has_curve; // a patch or a displacement
    ng_id entity;   // of the first that is selected itself; unset for the world
    bool has_mixed_entities;
    ng_texture_name textures[NG_MOST_SUMMARISED_TEXTURES];
    size_t texture_count;
    bool has_more_textures;
} ng_brush_summary;

ng_brush_summary ng_brush_summary_make(const ng_world *world, uint32_t player);
