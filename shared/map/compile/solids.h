// An entity's brushes, patches and displacements, as hulls.
#pragma once

#include "shared/map/parse/materials.h"
#include "shared/map/parse/warnings.h"
#include "shared/sim/world/level.h"

typedef struct ng_solids {
    const ng_map *map;
    ng_materials materials;
    ng_warnings *warnings;

    /// Takes ownership of the hull. Each side's tag is the index of its face in the map; on a
    /// patch, the number of faces plus the triangle's index among all patches' triangles.
    void (*take)(void *context, ng_hull *hull, ng_matter matter);
    void *context;

    bool is_for_prop;    // the hulls may be turned any way up
    bool takes_triggers; // and other brushes that stop nothing, which are otherwise dropped
    size_t degenerate;
    ng_bounds bounds; // of every brush so far, solid or not
                      // Which solid `take` is being given a hull of.
    const ng_map_entity *entity;
    uint32_t index; // among its brushes, and then its patches
} ng_solids;

ng_matter ng_matter_of(ng_substance substance);

/// The most hulls that adding the entity would make, found at a small part of the cost.
size_t ng_solids_count(ng_solids *solids, const ng_map_entity *entity);

void ng_solids_add_entity(ng_solids *solids, const ng_map_entity *entity);

/// NULL if it encloses no volume.
ng_hull *ng_solids_brush_hull(ng_solids *solids, const ng_map_brush *brush);
