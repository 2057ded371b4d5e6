// Seeded runs of the library through its public headers, in metres with Y up. Each gives a hash of the
// results.
#pragma once

#include "shared/base/hash.h"

#include <netgizmo/netgizmo.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#define UNIT NG_UNIT_METRES

/// The gizmo, its encoding, and the placer among convex solids.
uint64_t hash_gizmo_and_placer(void);

/// A height field of 6 by 6 from the origin, and a mesh of two walls on it that meet at x 2 and z 2.
ng_hull *create_rough_ground(void);
ng_hull *create_corner(void);

/// The placer on a height field and a mesh.
uint64_t hash_meshes(void);

/// Two players' edits in the lag lab, and the saved world.
uint64_t hash_session(void);

/// The datagrams between a server and a client.
uint64_t hash_traffic(void);

static inline void require(bool holds, const char *what)
{
    if (!holds) {
        fprintf(stderr, "library-hash: %s\n", what);
        exit(1);
    }
}

static inline void check(ng_result result)
{
    require(result == NG_OK, ng_result_text(result));
}

static inline uint64_t hash_number(uint64_t sum, double number)
{
    uint64_t bits = 0;
    memcpy(&bits, &number, sizeof(bits));
    return ng_hash(sum, bits);
}

static inline uint64_t hash_vector(uint64_t sum, ng_dvec vector)
{
    return hash_number(hash_number(hash_number(sum, vector.x), vector.y), vector.z);
}

static inline ng_dvec scatter(ng_random *random, ng_dvec point, double spread)
{
    for (int i = 0; i < 3; i++)
        point.axis[i] += ng_random_range(random, -spread, spread);
    return point;
}
