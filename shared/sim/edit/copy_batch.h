// Marks the copies of a map's entities that were made together, so that an export can link them to each
// other. The mark is a part of each prop, and so lasts through undo, a join and a restart.
#pragma once

#include "shared/sim/world/entities.h"

/// Sets the batches of `copies`, which still have those of the props that they were copied from. A copy
/// that is made alone keeps that, and so has just the same links.
void ng_copy_batch_assign(ng_prop *copies, size_t count);

/// That of a batch whose first prop has this id.
uint32_t ng_copy_batch_number(ng_id first);

/// Puts those that are copies of entities in one new batch, even if there is only one.
void ng_copy_batch_start(ng_prop *props, size_t count);

/// Low for the copies that its batch was made with, in their order, and higher for later copies of those.
uint32_t ng_copy_batch_rank(const ng_prop *copy);
