// Inside the placer: solids expanded by the parts of the shape. A search comes back to the same few
// again and again, so their planes are kept.
#pragma once

#include "shared/geometry/expansion.h"
#include "shared/placer/collision_cache.h"

#define NG_OBSTACLE_SLOTS 512
#define NG_MAX_OBSTACLES 255
#define NG_OBSTACLE_PLANES 1536

/// The planes of one solid, expanded by one part of the shape, for one ng_faces.
typedef struct ng_obstacle {
    uint64_t rank, part_and_faces;
    uint16_t first_plane, plane_count;
    bool is_complete; // false if it had too many planes to keep
} ng_obstacle;

typedef struct ng_obstacles {
    const ng_place_query *query;
    uint8_t slots[NG_OBSTACLE_SLOTS]; // a hash table of indices into `kept`, counted from 1
    size_t count, plane_count;
    ng_obstacle kept[NG_MAX_OBSTACLES];
    ng_plane planes[NG_OBSTACLE_PLANES];
} ng_obstacles;

static inline ng_body ng_shape_part(const ng_place_query *query, size_t index)
{
    return (ng_body){.hull = query->hulls[index], .basis = &query->basis, .growth = query->growth};
}

void ng_obstacles_init(ng_obstacles *obstacles, const ng_place_query *query);

/// As ng_expand(), by one part of the shape, for both kinds of faces.
bool ng_obstacles_visit(ng_obstacles *obstacles, const ng_solid *solid, size_t part, ng_planes_visitor *visit,
                        void *context);
