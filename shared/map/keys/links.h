// Links copies that were made together to each other, where their originals were linked.
//
// Most get their names as keys when they are made: see shared/sim/links/copy_names.h. This is for the rest:
// node ids, copies in worlds of version 1, and those that are linked to a prop that takes no keys.
//
// Such copies share a batch. Where one of them names another's original, that name is replaced throughout
// the batch. Every other name is kept, so a copy still answers to whatever fires its original. A key that was
// set on the copy itself is written as it was set.
#pragma once

#include "shared/map/write/map_writer.h"
#include "shared/map/write/splice.h"
#include "shared/sim/world/world.h"

typedef struct ng_links {
    const ng_world *world;
    ng_map_writer *writer;
    ng_table names;    // the names and the node ids that copies have, by batch
    ng_table numbers;  // by copy, what makes its VMF id or its Doom 3 name unique
    ng_table values;   // of every key in the map, and the names that have been made up
    ng_table suffixes; // the last that each name was given
    ng_table unique;   // who has each Doom 3 name or VMF node id
    ng_table clashes;  // see shared/sim/links/name_clashes.h
} ng_links;

/// `writer` must outlive them.
ng_links ng_links_make(const ng_world *world, ng_map_writer *writer);
void ng_links_free(ng_links *links);

/// The outputs of `prop` as a copy of `original`, which may be NULL, before they are linked. The caller frees
/// `items`.
ng_output_list ng_links_outputs(const ng_links *links, const ng_prop *prop, const ng_map_entity *original);

/// Gives `prop`, which the map lacks, its own id or name in `list`, and links it to its batch. `original` is
/// the entity that the list was made from, or NULL; the list gets the new text of `outputs`.
void ng_links_rewrite(ng_links *links, const ng_prop *prop, const ng_map_entity *original, ng_key_list *list,
                      ng_output_list *outputs);

/// For one of the map's own entities. An undo can give it a unique name that another has taken meanwhile, and
/// then the later of the two gets a new one in `list`.
void ng_links_keep_unique(ng_links *links, const ng_prop *prop, const ng_map_entity *entity,
                          ng_key_list *list);
