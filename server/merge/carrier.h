// Gathers the text of the old map that props still need and the new map lacks, as the new level's carried
// entities.
#pragma once

#include "server/merge/entries.h"

typedef struct ng_carrier {
    const ng_merge_maps *maps;
    ng_buffer text;
    uint32_t entity_count, solid_count; // in that
    ng_table entities;                  // of ng_carried_entity, by old number
    ng_table solids;                    // the new numbers of those that were carried alone, by old number
} ng_carrier;

ng_carrier ng_carrier_make(const ng_merge_maps *maps);
void ng_carrier_free(ng_carrier *carrier);

/// For an entity that need not be carried, since one of the new map has the same keys.
void ng_carrier_substitute(ng_carrier *carrier, uint32_t old_entity, uint32_t new_entity);

/// These return its number in the new level, or 0 if it can have none. Solids do not change dialect.
uint32_t ng_carry_entity(ng_carrier *carrier, uint32_t old_entity);
uint32_t ng_carry_solid(ng_carrier *carrier, uint32_t old_solid);
