// The map's own brushes, brush entities and worldspawn are copy-on-write. Each is a prop, whose id is
// NG_BRUSH_CREATOR and its solid's number, or NG_MAP_CREATOR and its entity's. Until it is edited it is only
// an original in the level: the world has no row for it, and it adds nothing to the hash, the wire or the
// world file.
//
// An edit makes a row, which for a brush also masks its hulls in the static trees. Deleting it makes a row of
// NG_DELETED_KIND. A row that equals the original again is removed.
#pragma once

#include "shared/sim/world/prop.h"

/// No player has these numbers.
#define NG_MAP_CREATOR UINT32_MAX
#define NG_BRUSH_CREATOR (UINT32_MAX - 1)

static inline bool ng_id_is_of_map(ng_id id)
{
    return id.creator >= NG_BRUSH_CREATOR;
}

/// NULL unless the id is that of a brush, a brush entity or the worldspawn of the map's text.
static inline const ng_prop *ng_level_original(const ng_level *level, ng_id id)
{
    if (id.creator == NG_BRUSH_CREATOR) {
        const ng_map_solid *solid = ng_level_solid(level, id.serial);
        return solid->hulls.count > 0 && id.serial <= level->map_solid_count ? &solid->original : NULL;
    }
    const bool is_in_map = id.creator == NG_MAP_CREATOR && id.serial <= level->keys.map_entity_count;
    return is_in_map ? ng_level_shape(level, id.serial)->original : NULL;
}

/// The prop of that id in a world that has no row for it: the original, or one of NG_NO_KIND.
static inline ng_prop ng_level_original_or_none(const ng_level *level, ng_id id)
{
    const ng_prop *original = ng_level_original(level, id);
    return original != NULL ? *original : (ng_prop){.id = id, .kind = NG_NO_KIND};
}

/// Whether it is just as the map has it, whoever holds it.
static inline bool ng_prop_is_original(const ng_level *level, const ng_prop *prop)
{
    const ng_prop *original = ng_level_original(level, prop->id);
    return original != NULL && ng_prop_equal(original, prop);
}

/// What deleting the prop of that id leaves.
static inline ng_prop ng_deleted_prop(const ng_level *level, ng_id id)
{
    return (ng_prop){.id = id, .kind = ng_level_original(level, id) != NULL ? NG_DELETED_KIND : NG_NO_KIND};
}

/// Whether the level has the prop's kind or shape, and that may have its id and pose. True for NG_NO_KIND.
bool ng_level_allows(const ng_level *level, const ng_prop *prop);
