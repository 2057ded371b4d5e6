// Every shape that a world's brushes have, now or in an undo step. An export of the world has no other solids
// than these and its map's own.
#pragma once

#include "shared/map/parse/mapfile.h"
#include "shared/sim/world/world.h"

typedef struct ng_solid_versions {
    const ng_world *world;
    NG_ARRAY(struct ng_solid_version) versions;
    ng_table replaced; // the numbers of the map's solids whose own text an export may lack
    ng_map map;        // the level's; with no entities until a solid is first looked for
} ng_solid_versions;

ng_solid_versions ng_solid_versions_make(const ng_world *world);
void ng_solid_versions_free(ng_solid_versions *versions);

/// Whether the solid of `entity` with that index is one of them. If it is one of the map's own that is only
/// written otherwise, that one counts as replaced from now on.
bool ng_solid_versions_find(ng_solid_versions *versions, const ng_map *file, const ng_map_entity *entity,
                            uint32_t index);

static inline bool ng_solid_is_replaced(const ng_solid_versions *versions, uint32_t number)
{
    return ng_table_find(&versions->replaced, number) != NULL;
}

/// Visits each of the world's props, and each as it is before and after every undo step that changes it.
void ng_visit_prop_versions(const ng_world *world, ng_prop_visitor *visit, void *context);
