// Placements on meshes with 5 cm cells, beside the plain pull-back loop on Bullet's triangle mesh.
#include "shared/os/program.h"
#include "tools/bench/bench.h"
#include "tools/bench/geometry/mesh_scenes.h"
#include "tools/bench/geometry/pull_back.h"
#include "tools/bench/geometry/timing.h"

#include <stdio.h>

#define AIMS 1000
#define ROUNDS 3

/// Bullet's loop is slow, so it gets only the first few.
#define PEER_AIMS 60

/// Bullet's floats and margins make it see a little more overlap than there is.
#define PEER_TOUCHING 0.125

typedef struct mesh_scene {
    const char *name;
    ng_relief relief;
    bool is_yard;
} mesh_scene;

typedef struct batch {
    ng_collision collision;
    ng_bullet *bullet;
    ng_bench_aim aims[AIMS];
    ng_placement ours[AIMS], theirs[PEER_AIMS];
} batch;

static void make_aims(batch *b, bool is_yard)
{
    ng_random random = {.seed = 1};
    for (size_t i = 0; i < AIMS; i++) {
        ng_ray ray = ng_yard_ray(&random);
        if (!is_yard) {
            const double x = ng_random_range(&random, -90, 90);
            ray.direction = ng_normalize(ng_sub(ng_dv(x, ng_random_range(&random, -90, 90), 0), ray.origin));
        }
        b->aims[i] = ng_bench_aim_along(ray, &random);
    }
}

static void place_ours(void *context, size_t i)
{
    batch *b = context;
    ng_box_hull box;
    ng_box_hull_init(&box, ng_bounds_around(ng_dv(0, 0, 0), b->aims[i].half));
    b->ours[i] = ng_bench_aim_place(&b->aims[i], &b->collision, (const ng_hull *const[]){&box.hull}, 1);
}

static void place_theirs(void *context, size_t i)
{
    batch *b = context;
    b->theirs[i] = ng_pull_back((ng_plain_world){.bullet = b->bullet}, &b->aims[i]);
}

static bool compare(batch *b, ng_error *error)
{
    ng_timed_run peer = {place_theirs, .context = b};
    ng_timing(&peer, 1, PEER_AIMS, 1);
    size_t placed = 0;
    for (size_t i = 0; i < PEER_AIMS; i++) {
        const ng_bench_aim *aim = &b->aims[i];
        placed += b->theirs[i].verdict == NG_PLACED;
        if (b->ours[i].verdict == NG_PLACED &&
            ng_bullet_is_lodged(b->bullet, b->ours[i].position.axis, aim->half.axis, aim->basis.axis[0].axis,
                                PEER_TOUCHING))
            return ng_fail(error, "Bullet finds the box of aim %zu lodged", i);
    }
    printf("  Bullet    mean %7.1f us   %zu of %d placed\n", peer.mean_us, placed, PEER_AIMS);
    return true;
}

static void time_ours(batch *b)
{
    ng_timed_run ours = {place_ours, .context = b};
    ng_timing(&ours, 1, AIMS, ROUNDS);
    size_t placed = 0;
    for (size_t i = 0; i < AIMS; i++)
        placed += b->ours[i].verdict == NG_PLACED;
    printf("  netgizmo  mean %7.1f us   slowest %5.0f us   %zu of %d placed\n", ours.mean_us,
           ng_slowest_us(&ours, AIMS, ROUNDS), placed, AIMS);
}

static bool measure(const mesh_scene *scene, batch *b, ng_error *error)
{
    ng_soup soup = {0};
    if (scene->is_yard)
        ng_soup_add_yard(&soup, NG_FINE_CELL, scene->relief);
    else
        ng_soup_add_ground(&soup, NG_YARD_HALF_WIDTH, NG_FINE_CELL, scene->relief);
    const ng_mesh_desc desc = ng_soup_desc(&soup);
    const double start = ng_bench_work();
    ng_hull *mesh = NULL;
    ng_scenery *scenery = NULL;
    if (ng_hull_create_mesh(&desc, &mesh) != NG_OK ||
        ng_scenery_create(&(ng_body){.hull = mesh}, 1, &scenery) != NG_OK)
        abort();
    printf("%s: %zu triangles of %.0f bytes, made in %.0f ms\n", scene->name, soup.count,
           (double)ng_hull_mesh(mesh)->size / (double)soup.count, (ng_bench_work() - start) * 1e3);
    b->collision = ng_scenery_collision(scenery);
    make_aims(b, scene->is_yard);
    time_ours(b);
    b->bullet = ng_bullet_create();
    ng_bullet_add_mesh(b->bullet, desc.vertices, soup.count);
    const bool agree = b->bullet == NULL || compare(b, error);
    ng_bullet_destroy(b->bullet);
    ng_scenery_destroy(scenery);
    ng_hull_destroy(mesh);
    free(soup.items);
    return agree;
}

int main(int argc, char **argv)
{
    static const mesh_scene scenes[] = {
        {"flat ground", {0, 0}, false},       {"hills", {0.3, 0}, false},
        {"rough hills", {0.15, 0.12}, false}, {"a yard", {0, 0}, true},
        {"a rough yard", {0.1, 0.12}, true},
    };
    const ng_program program = {.name = "bench-mesh",
                                .usage = "",
                                .about = "Times placements on fine meshes, beside a loop on Bullet."};
    ng_program_parse(&program, argc, argv);
    static batch b;
    ng_error error;
    bool agree = true;
    for (size_t i = 0; i < NG_COUNT(scenes) && agree; i++)
        agree = measure(&scenes[i], &b, &error);
    return (int)ng_program_finish(&program, agree, &error);
}
