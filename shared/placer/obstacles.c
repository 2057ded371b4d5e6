#include "shared/placer/obstacles.h"

#include <string.h>

#define MOST_PLANES_EACH 128
#define GOLDEN_RATIO 0x9e3779b97f4a7c15U

static void forget_all(ng_obstacles *obstacles)
{
    memset(obstacles->slots, 0, sizeof(obstacles->slots));
    obstacles->count = 0;
    obstacles->plane_count = 0;
}

void ng_obstacles_init(ng_obstacles *obstacles, const ng_place_query *query)
{
    obstacles->query = query;
    forget_all(obstacles);
}

/// The slot that holds this obstacle, or the empty one where it would go.
static inline uint8_t *find_slot(ng_obstacles *obstacles, uint64_t rank, uint64_t part_and_faces)
{
    for (uint64_t i = (rank + part_and_faces * 1021) * GOLDEN_RATIO >> 55;; i++) {
        uint8_t *slot = &obstacles->slots[i % NG_OBSTACLE_SLOTS];
        if (*slot == 0 || (obstacles->kept[*slot - 1].rank == rank &&
                           obstacles->kept[*slot - 1].part_and_faces == part_and_faces))
            return slot;
    }
}

static bool keep_planes(void *context, const ng_plane *planes, size_t count)
{
    ng_obstacles *obstacles = context;
    ng_obstacle *newest = &obstacles->kept[obstacles->count - 1];
    if (newest->plane_count + count > MOST_PLANES_EACH)
        return false;
    memcpy(&obstacles->planes[obstacles->plane_count], planes, count * sizeof(*planes));
    obstacles->plane_count += count;
    newest->plane_count += (uint16_t)count;
    return true;
}

static uint64_t key_of(size_t part, ng_faces faces)
{
    return 2 * part + faces;
}

static const ng_obstacle *add(ng_obstacles *obstacles, const ng_solid *solid, size_t part, ng_faces faces)
{
    if (obstacles->count == NG_MAX_OBSTACLES ||
        obstacles->plane_count + MOST_PLANES_EACH > NG_OBSTACLE_PLANES)
        forget_all(obstacles);
    ng_obstacle *added = &obstacles->kept[obstacles->count++];
    *added = (ng_obstacle){solid->rank, key_of(part, faces), .first_plane = (uint16_t)obstacles->plane_count};
    *find_slot(obstacles, added->rank, added->part_and_faces) = (uint8_t)obstacles->count;
    const ng_body mover = ng_shape_part(obstacles->query, part);
    added->is_complete = ng_expand(&solid->body, &mover, faces, keep_planes, obstacles);
    return added;
}

static inline bool visit_faces(ng_obstacles *obstacles, const ng_solid *solid, size_t part, ng_faces faces,
                               ng_planes_visitor *visit, void *context)
{
    const uint8_t slot = *find_slot(obstacles, solid->rank, key_of(part, faces));
    const ng_obstacle *obstacle = slot != 0 ? &obstacles->kept[slot - 1] : add(obstacles, solid, part, faces);
    if (obstacle->is_complete)
        return obstacle->plane_count == 0 ||
               visit(context, &obstacles->planes[obstacle->first_plane], obstacle->plane_count);
    const ng_body mover = ng_shape_part(obstacles->query, part);
    return ng_expand(&solid->body, &mover, faces, visit, context);
}

bool ng_obstacles_visit(ng_obstacles *obstacles, const ng_solid *solid, size_t part, ng_planes_visitor *visit,
                        void *context)
{
    return visit_faces(obstacles, solid, part, NG_FACES_OF_SIDES, visit, context) &&
           visit_faces(obstacles, solid, part, NG_FACES_OF_EDGES, visit, context);
}
