// A level as bytes. The map is its own text, which a client needs for exporting anyway, and the
// catalogue is planes. Every reader builds the same hulls from them.
//
// World files and recordings hold these bytes, so they have a version, and every earlier one is read.
#pragma once

#include "shared/os/file.h"
#include "shared/sim/world/level.h"

#define NG_LARGEST_LEVEL ((uint32_t)(NG_LARGEST_FILE_MIB + 64) << 20)

/// The caller frees the result's items.
ng_bytes ng_level_write(const ng_level *level);

/// NULL if the bytes are not a valid level.
ng_level *ng_level_read(const uint8_t *bytes, size_t size);

/// The same, but quick: the result has its title and its source, and no kinds, brushes or initial props.
ng_level *ng_level_read_map(const uint8_t *bytes, size_t size);
