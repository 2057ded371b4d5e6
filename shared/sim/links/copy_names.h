// Gives copies that are made together, and that refer to each other, new names as keys of their own.
//
// The names are the lowest that are free, so they depend on what others have just copied. That is no
// misprediction, since the outcome of a command leaves out the data of the props that it makes.
#pragma once

#include "shared/sim/world/world.h"

/// Each of `copies` has a new batch, or else the one in `old_batches`. `made` gets their new data, and must
/// have the world's blobs as its outer table. If one of them cannot hold a name, none is changed, and it is
/// left to each export to link them: see shared/map/keys/links.h.
void ng_name_copies(const ng_world *world, ng_prop *copies, const uint32_t *old_batches, size_t count,
                    ng_blobs *made);

/// The same for the props of a prefab that is placed, where even a name that nothing refers to is made new.
void ng_name_prefab_entities(const ng_world *world, ng_prop *props, size_t count, ng_blobs *made);

/// The same for what is pasted, which keeps each name that no entity of the world has. `blobs` has the props'
/// data, and gets the new.
void ng_name_pasted_entities(const ng_world *world, ng_prop *props, size_t count, ng_blobs *blobs);
