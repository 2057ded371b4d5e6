// Moves an entity's brushes, patches and displacements within its own text, with their textures locked. Only
// the numbers that change are replaced.
#pragma once

#include "shared/map/write/map_writer.h"
#include "shared/map/write/splice.h"
#include "shared/sim/keys/motion.h"

typedef struct ng_solids_move {
    const ng_map_entity *entity;
    ng_motion motion; // in the world
    ng_keys keys;     // that the entity is written with. Doom 3's solids are relative to some of them
    bool is_copy;     // so that a VMF's solids and sides get new ids
} ng_solids_move;

void ng_splice_moved_solids(ng_map_writer *writer, ng_splices *splices, const ng_solids_move *move);
