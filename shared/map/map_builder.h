// Writes brushes as .map text, for maps that are built by code.
#pragma once

#include "shared/base/buffer.h"
#include "shared/geometry/shapes.h"

typedef ng_buffer ng_map_builder;

/// Starts the worldspawn entity.
ng_map_builder ng_map_builder_begin(void);

/// A six-sided brush from its corners, in the order of ng_bounds_corner().
void ng_map_builder_add_brush(ng_map_builder *writer, const ng_dvec corners[8], const char *texture);
void ng_map_builder_add_box(ng_map_builder *writer, ng_dvec low, ng_dvec high, const char *texture);

/// A box whose top slopes from `low_top` on its low-x side up to `high.z`.
void ng_map_builder_add_ramp(ng_map_builder *writer, ng_dvec low, ng_dvec high, double low_top,
                             const char *texture);

/// An upright wall whose middle runs from `from` to `to`, and which spans their heights.
void ng_map_builder_add_wall(ng_map_builder *writer, ng_dvec from, ng_dvec to, double thickness,
                             const char *texture);

/// Ends the worldspawn entity.
void ng_map_builder_finish(ng_map_builder *writer);
