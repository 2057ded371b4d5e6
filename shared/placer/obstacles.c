#include "shared/placer/obstacles.h"

#include <string.h>

/// With room for fewer planes than this, the cache is full.
#define USUAL_PLANES_EACH 16

/// A search goes round the same solids, so a full cache is of use for a while: this many misses.
#define MISSES_BEFORE_FORGETTING 32

#define GOLDEN_RATIO 0x9e3779b97f4a7c15U

static void forget_all(ng_obstacles *obstacles)
{
    memset(obstacles->slots, 0, obstacles->slot_count);
    obstacles->misses = 0;
    obstacles->count = 0;
    obstacles->plane_count = 0;
}

void ng_obstacles_init(ng_obstacles *obstacles, const ng_place_query *query, ng_scratch *scratch)
{
    obstacles->query = query;
    obstacles->slot_count = scratch->is_small ? 64 : 512;
    obstacles->room = scratch->is_small ? 28 : 255;
    obstacles->plane_room = scratch->is_small ? 128 : 1536;
    obstacles->slots = ng_scratch_take(scratch, obstacles->slot_count, sizeof(*obstacles->slots));
    obstacles->kept = ng_scratch_take(scratch, obstacles->room, sizeof(*obstacles->kept));
    obstacles->planes = ng_scratch_take(scratch, obstacles->plane_room, sizeof(*obstacles->planes));
    forget_all(obstacles);
}

/// The slot that holds this obstacle, or the empty one where it would go.
static inline uint8_t *find_slot(ng_obstacles *obstacles, uint64_t rank, uint64_t part_and_faces)
{
    for (uint64_t i = (rank + part_and_faces * 1021) * GOLDEN_RATIO >> 55;; i++) {
        uint8_t *slot = &obstacles->slots[i & (obstacles->slot_count - 1)];
        if (*slot == 0 || (obstacles->kept[*slot - 1].rank == rank &&
                           obstacles->kept[*slot - 1].part_and_faces == part_and_faces))
            return slot;
    }
}

static bool keep_planes(void *context, const ng_plane *planes, size_t count)
{
    ng_obstacles *obstacles = context;
    ng_obstacle *newest = &obstacles->kept[obstacles->count - 1];
    if (newest->batch_count == NG_OBSTACLE_BATCHES || obstacles->plane_count + count > obstacles->plane_room)
        return false;
    memcpy(&obstacles->planes[obstacles->plane_count], planes, count * sizeof(*planes));
    obstacles->plane_count += count;
    newest->batch_sizes[newest->batch_count++] = (uint8_t)count;
    return true;
}

static uint64_t key_of(size_t part, ng_faces faces)
{
    return 2 * part + faces;
}

/// NULL if it is not kept.
static const ng_obstacle *add_obstacle(ng_obstacles *obstacles, const ng_solid *solid, size_t part,
                                       ng_faces faces)
{
    if (obstacles->count == obstacles->room ||
        obstacles->plane_count + USUAL_PLANES_EACH > obstacles->plane_room) {
        if (++obstacles->misses < MISSES_BEFORE_FORGETTING)
            return NULL;
        forget_all(obstacles);
    }
    ng_obstacle *added = &obstacles->kept[obstacles->count++];
    *added = (ng_obstacle){solid->rank, (uint16_t)key_of(part, faces),
                           .first_plane = (uint16_t)obstacles->plane_count};
    *find_slot(obstacles, added->rank, added->part_and_faces) = (uint8_t)obstacles->count;
    const ng_body mover = ng_shape_part(obstacles->query, part);
    added->is_complete = ng_expand(&solid->body, &mover, faces, keep_planes, obstacles);
    return added;
}

static inline bool visit_kept(const ng_obstacles *obstacles, const ng_obstacle *obstacle,
                              ng_planes_visitor *visit, void *context)
{
    const ng_plane *planes = &obstacles->planes[obstacle->first_plane];
    for (size_t i = 0; i < obstacle->batch_count; planes += obstacle->batch_sizes[i++])
        if (obstacle->batch_sizes[i] > 0 && !visit(context, planes, obstacle->batch_sizes[i]))
            return false;
    return true;
}

static inline bool visit_faces(ng_obstacles *obstacles, const ng_solid *solid, size_t part, ng_faces faces,
                               ng_planes_visitor *visit, void *context)
{
    const uint8_t slot = *find_slot(obstacles, solid->rank, key_of(part, faces));
    const ng_obstacle *obstacle =
        slot != 0 ? &obstacles->kept[slot - 1] : add_obstacle(obstacles, solid, part, faces);
    if (obstacle != NULL && obstacle->is_complete)
        return visit_kept(obstacles, obstacle, visit, context);
    const ng_body mover = ng_shape_part(obstacles->query, part);
    return ng_expand(&solid->body, &mover, faces, visit, context);
}

bool ng_obstacles_visit(ng_obstacles *obstacles, const ng_solid *solid, size_t part, ng_planes_visitor *visit,
                        void *context)
{
    return visit_faces(obstacles, solid, part, NG_FACES_OF_SIDES, visit, context) &&
           visit_faces(obstacles, solid, part, NG_FACES_OF_EDGES, visit, context);
}
