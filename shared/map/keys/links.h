// Links copies that were made together to each other, where their originals were linked.
//
// Such copies share a batch. Where one of them names another's original, that name is replaced throughout
// the batch. Every other name is kept, so a copy still answers to whatever fires its original.
#pragma once

#include "shared/sim/keys/key_roles.h"
#include "shared/map/write/map_writer.h"
#include "shared/map/write/splice.h"
#include "shared/sim/world/world.h"

typedef struct ng_links {
    const ng_world *world;
    ng_map_writer *writer;
    ng_table names;      // the names and the node ids that copies have, by batch
    ng_table numbers;    // by copy, what makes its VMF id or its Doom 3 name unique
    ng_table values;     // of every key in the map, and the names that have been made up
    ng_table suffixes;   // the last that each name was given
    ng_table identities; // the Doom 3 names or the VMF node ids that are in the file
} ng_links;

/// `writer` must outlive them.
ng_links ng_links_make(const ng_world *world, ng_map_writer *writer);
void ng_links_free(ng_links *links);

/// Adds the changes to the text of `original` that give its copy, `prop`, its own identity, and link that to
/// its batch.
void ng_links_rewrite(ng_links *links, const ng_prop *prop, const ng_map_entity *original,
                      ng_splices *splices, ng_key_edits *edits);
