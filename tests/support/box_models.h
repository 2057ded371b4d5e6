// glTF files made of boxes.
#pragma once

#include "shared/geometry/shapes.h"

/// Writes STEM.gltf and STEM.bin. The boxes are in the map's units and axes, and the colour is 0xRRGGBB, with
/// each channel 0 or 255.
void write_box_model(const char *stem, const ng_bounds *boxes, size_t count, uint32_t colour);
