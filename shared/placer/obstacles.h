// Inside the placer: solids expanded by the parts of the shape. A search comes back to the same few
// again and again, so their planes are kept.
#pragma once

#include "shared/geometry/expansion.h"
#include "shared/placer/collision_cache.h"

#define NG_OBSTACLE_BATCHES 5

/// The planes of one solid, expanded by one part of the shape, for one ng_faces.
typedef struct ng_obstacle {
    uint64_t rank;
    uint16_t part_and_faces, first_plane;
    /// They are visited as ng_expand() gave them, since that decides a sweep's ties.
    uint8_t batch_sizes[NG_OBSTACLE_BATCHES], batch_count;
    bool is_complete; // false if it had too many planes to keep
} ng_obstacle;

typedef struct ng_obstacles {
    const ng_place_query *query;
    size_t count, plane_count;
    size_t slot_count, room, plane_room;
    size_t misses;  // since it became full
    uint8_t *slots; // a hash table of indices into `kept`, counted from 1
    ng_obstacle *kept;
    ng_plane *planes;
} ng_obstacles;

static inline ng_body ng_shape_part(const ng_place_query *query, size_t index)
{
    return (ng_body){.hull = query->hulls[index], .basis = &query->basis, .growth = query->growth};
}

void ng_obstacles_init(ng_obstacles *obstacles, const ng_place_query *query, ng_scratch *scratch);

/// As ng_expand(), by one part of the shape, for both kinds of faces.
bool ng_obstacles_visit(ng_obstacles *obstacles, const ng_solid *solid, size_t part, ng_planes_visitor *visit,
                        void *context);
