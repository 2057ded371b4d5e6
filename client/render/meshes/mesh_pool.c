#include "client/render/meshes/mesh_pool.h"

#define LEAST_CAPACITY 4096

static int exponent_for(size_t size)
{
    int exponent = 0;
    while ((size_t)1 << exponent < size)
        exponent++;
    return exponent;
}

static uint32_t take_range(ng_range_pool *pool, size_t size)
{
    const int exponent = exponent_for(size);
    if (pool->unused[exponent].count > 0)
        return pool->unused[exponent].items[--pool->unused[exponent].count];
    pool->end += 1U << exponent;
    return pool->end - (1U << exponent);
}

static void give_range(ng_range_pool *pool, uint32_t first, size_t size)
{
    const int exponent = exponent_for(size);
    NG_PUSH(pool->unused[exponent], first);
}

void ng_mesh_pool_free(ng_mesh_pool *pool)
{
    for (size_t i = 0; i < NG_COUNT(pool->runs.unused); i++) {
        free(pool->triangles.unused[i].items);
        free(pool->runs.unused[i].items);
    }
}

static GLint add_vertices(ng_mesh_pool *pool, ng_surfaces *surfaces, const ng_surface_vertices *vertices)
{
    ng_vertex_buffer *buffer = &surfaces->hulls[NG_HULLS_POOLED];
    const size_t first = 3 * (size_t)take_range(&pool->triangles, vertices->count / 3);
    const size_t end = 3 * (size_t)pool->triangles.end;
    if (end > pool->capacity) {
        ng_surfaces_grow(surfaces, buffer, pool->capacity, 2 * end + LEAST_CAPACITY);
        pool->capacity = 2 * end + LEAST_CAPACITY;
    }
    ng_vertex_buffer_write(*buffer, first, vertices);
    return (GLint)first;
}

ng_mesh ng_mesh_pool_add(ng_mesh_pool *pool, ng_face_textures *textures, ng_surfaces *surfaces,
                         ng_mesh_draft *draft)
{
    const ng_mesh mesh = {{add_vertices(pool, surfaces, &draft->vertices), (GLsizei)draft->vertices.count},
                          take_range(&pool->runs, draft->runs.count),
                          (uint32_t)draft->runs.count,
                          NG_HULLS_POOLED};
    ng_textured_run *runs = NG_RESERVE(textures->runs[NG_HULLS_POOLED], pool->runs.end);
    for (uint32_t i = 0; i < mesh.run_count; i++) {
        runs[mesh.first_run + i] = draft->runs.items[i];
        runs[mesh.first_run + i].vertices.first += mesh.vertices.first;
    }
    draft->vertices.count = draft->runs.count = 0;
    return mesh;
}

void ng_mesh_pool_remove(ng_mesh_pool *pool, ng_mesh mesh)
{
    give_range(&pool->triangles, (uint32_t)mesh.vertices.first / 3, (size_t)mesh.vertices.count / 3);
    give_range(&pool->runs, mesh.first_run, mesh.run_count);
}
