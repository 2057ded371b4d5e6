// One hull of a prop, as a brush in any dialect.
#pragma once

#include "shared/geometry/body.h"
#include "shared/map/write/map_writer.h"

/// A hull where it is in the world, and the origin of its entity, which Doom 3's planes are relative to.
typedef struct ng_placed_brush {
    const ng_body *body;
    ng_dvec entity_origin;
} ng_placed_brush;

typedef struct ng_brush_desc {
    ng_placed_brush now;
    bool is_detail;

    /// The map's own brush for the same hull, or NULL. Its faces' textures and flags are carried over.
    const ng_map_brush *original;
    ng_placed_brush before;
    bool keeps_ids; // it takes the original's place in a VMF, where overlays name sides by their ids
} ng_brush_desc;

/// Neither writes a line end after its last line.
void ng_write_brush(ng_map_writer *writer, ng_buffer *out, const ng_brush_desc *desc);

/// The brush from which the compiler takes the point that its entity turns about.
void ng_write_origin_brush(ng_map_writer *writer, ng_buffer *out, ng_dvec centre);
