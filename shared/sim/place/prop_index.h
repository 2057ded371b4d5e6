// A list of props, highest top first, that finds the next one in a box quickly. Unlike the world's tree it
// has one order on every machine, so a search may stop early.
#pragma once

#include "shared/sim/world/world.h"

typedef struct ng_indexed_prop {
    const ng_prop *prop;
    ng_bounds bounds;
} ng_indexed_prop;

/// All zero is empty. Push to `entries`, and then build it.
typedef struct ng_prop_index {
    NG_ARRAY(ng_indexed_prop) entries;
    ng_bounds *unions; // a binary heap over the entries, with its root at 1
    size_t width;      // of its last row
} ng_prop_index;

void ng_prop_index_build(ng_prop_index *index);
void ng_prop_index_free(ng_prop_index *index);

/// The first entry from `from` on whose bounds meet `bounds`; the number of entries if there is none.
size_t ng_prop_index_next(const ng_prop_index *index, size_t from, ng_bounds bounds);

/// The first entry whose top is no higher than `height`.
size_t ng_prop_index_first_below(const ng_prop_index *index, double height);

typedef bool ng_kind_filter(const ng_kind *kind);

/// The resting props of the wanted kinds whose extents meet an entry of `regions`, less `skipped`, which is
/// in order of id. Exact copies count as one. It lasts until the world changes.
ng_prop_index ng_world_index_props(const ng_world *world, const ng_prop_index *regions,
                                   ng_kind_filter *is_wanted, const ng_prop *skipped, size_t skipped_count);
