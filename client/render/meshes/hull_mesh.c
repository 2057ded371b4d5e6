#include "client/render/meshes/hull_mesh.h"

#include "shared/base/hash.h"
#include "shared/math/glm.h"

typedef struct runs {
    const ng_textured_run *items;
    size_t count;
} runs;

static runs runs_of(const ng_face_textures *textures, ng_mesh mesh)
{
    return mesh.run_count > 0 ? (runs){&textures->runs.items[mesh.first_run], mesh.run_count} : (runs){0};
}

/// Where brushes overlap, two faces may share a plane. Each colour is nudged forward by an amount
/// of its own, carried in the alpha, so that one of them wins and they do not flicker.
static ng_colour ranked(uint32_t colour)
{
    return ng_rgba(colour, (double)(ng_hash(0, colour) % 32) / 31);
}

static ng_surface_vertex vertex_at(ng_surface_vertex vertex, const ng_face_look *look, ng_dvec point)
{
    vertex.position = ng_narrow(point);
    vertex.uv.x = (float)ng_alignment_coordinate(&look->alignment, 0, point);
    vertex.uv.y = (float)ng_alignment_coordinate(&look->alignment, 1, point);
    return vertex;
}

/// A fan round the face's middle: each triangle touches the outline along one edge only.
static void add_face(ng_surface_vertices *vertices, const ng_mesh_face *added)
{
    const ng_hull *hull = added->hull;
    const ng_face face = hull->faces[added->side];
    ng_dvec middle = added->origin;
    for (uint32_t i = 0; i < face.corner_count; i++)
        middle = ng_along(middle, ng_hull_corner(hull, face, i), 1.0 / face.corner_count);
    const ng_surface_vertex common = {.normal = ng_narrow(hull->sides[added->side].plane.normal),
                                      .colour = ranked(hull->sides[added->side].colour),
                                      .uv.z = added->look.form == NG_ALIGNMENT_IN_REPEATS ? NG_UV_IN_REPEATS
                                                                                          : NG_UV_IN_TEXELS};
    ng_surface_vertex hub = vertex_at(common, &added->look, middle);
    for (uint32_t i = 0; i < face.corner_count; i++) {
        const ng_dvec from = ng_add(added->origin, ng_hull_corner(hull, face, i));
        const ng_dvec to = ng_add(added->origin, ng_hull_corner(hull, face, i + 1));
        hub.inset = (float)ng_length(ng_cross(ng_sub(middle, from), ng_normalize(ng_sub(to, from))));
        NG_PUSH(*vertices, vertex_at(common, &added->look, from));
        NG_PUSH(*vertices, vertex_at(common, &added->look, to));
        NG_PUSH(*vertices, hub);
    }
}

static int compare_faces(const void *a, const void *b)
{
    const ng_mesh_face *first = a;
    const ng_mesh_face *second = b;
    if (first->look.texture != second->look.texture)
        return first->look.texture < second->look.texture ? -1 : 1;
    return (first->order > second->order) - (first->order < second->order);
}

ng_mesh ng_mesh_make(ng_face_textures *textures, ng_surface_vertices *vertices, ng_mesh_faces *faces)
{
    ng_mesh mesh = {.vertices.first = (GLint)vertices->count, .first_run = (uint32_t)textures->runs.count};
    for (size_t i = 0; i < faces->count; i++)
        faces->items[i].order = i;
    NG_SORT(*faces, compare_faces);
    NG_EACH (const ng_mesh_face, face, *faces) {
        if (mesh.run_count == 0 || face->look.texture != face[-1].look.texture) {
            NG_PUSH(textures->runs, (ng_textured_run){{(GLint)vertices->count, 0}, face->look.texture});
            mesh.run_count++;
        }
        add_face(vertices, face);
        ng_vertex_run *run = &textures->runs.items[textures->runs.count - 1].vertices;
        run->count = (GLsizei)vertices->count - run->first;
    }
    mesh.vertices.count = (GLsizei)vertices->count - mesh.vertices.first;
    faces->count = 0;
    return mesh;
}

void ng_face_textures_free(ng_face_textures *textures)
{
    NG_EACH (ng_face_texture, texture, textures->textures)
        ng_run_batch_free(&texture->batch);
    free(textures->textures.items);
    free(textures->runs.items);
    free(textures->batched.items);
    *textures = (ng_face_textures){0};
}

void ng_face_textures_update(ng_face_textures *textures, const ng_loaded_assets *assets)
{
    NG_EACH (ng_face_texture, texture, textures->textures) {
        texture->material = ng_loaded_texture(assets, texture->asset);
        if (texture->material.image != 0 && texture->is_sky)
            texture->material.shading = NG_SHADING_SKY;
        textures->has_any_arrived = textures->has_any_arrived || texture->material.image != 0;
    }
}

static ng_material material_of(const ng_face_textures *textures, const ng_textured_run *run)
{
    return textures->textures.items[run->texture].material;
}

bool ng_mesh_has_images(const ng_face_textures *textures, ng_mesh mesh)
{
    NG_EACH (const ng_textured_run, run, runs_of(textures, mesh))
        if (material_of(textures, run).image == 0)
            return false;
    return mesh.run_count > 0;
}

bool ng_mesh_has_holes(const ng_face_textures *textures, ng_mesh mesh)
{
    NG_EACH (const ng_textured_run, run, runs_of(textures, mesh))
        if (material_of(textures, run).shading == NG_SHADING_CUT_OUT ||
            material_of(textures, run).shading == NG_SHADING_DITHERED)
            return true;
    return false;
}

void ng_mesh_note_distance(const ng_face_textures *textures, ng_mesh mesh, ng_asset_fetcher *fetcher,
                           double distance)
{
    NG_EACH (const ng_textured_run, run, runs_of(textures, mesh))
        ng_asset_fetcher_note_distance(fetcher, textures->textures.items[run->texture].asset, distance);
}

void ng_mesh_draw_plain(ng_surfaces *surfaces, ng_mesh mesh, const ng_instance *instances, size_t count)
{
    if (count == 0 || mesh.vertices.count == 0)
        return;
    ng_surfaces_set_instances(surfaces, surfaces->level, instances, count);
    ng_surfaces_set_material(surfaces, (ng_material){0});
    glDrawArraysInstanced(GL_TRIANGLES, mesh.vertices.first, mesh.vertices.count, (GLsizei)count);
}

void ng_mesh_draw(const ng_face_textures *textures, ng_surfaces *surfaces, ng_mesh mesh,
                  const ng_instance *instances, size_t count)
{
    if (!textures->has_any_arrived || count == 0 || mesh.vertices.count == 0) {
        ng_mesh_draw_plain(surfaces, mesh, instances, count);
        return;
    }
    ng_surfaces_set_instances(surfaces, surfaces->level, instances, count);
    NG_EACH (const ng_textured_run, run, runs_of(textures, mesh)) {
        ng_surfaces_set_material(surfaces, material_of(textures, run));
        glDrawArraysInstanced(GL_TRIANGLES, run->vertices.first, run->vertices.count, (GLsizei)count);
    }
}

static void batch_run(ng_face_textures *textures, uint32_t texture, ng_vertex_run run)
{
    ng_run_batch *batch = &textures->textures.items[texture].batch;
    if (batch->firsts.count == 0)
        NG_PUSH(textures->batched, texture);
    ng_run_batch_add(batch, run);
}

void ng_mesh_batch_plain(ng_face_textures *textures, ng_mesh mesh)
{
    if (mesh.vertices.count > 0)
        batch_run(textures, 0, mesh.vertices);
}

void ng_mesh_batch(ng_face_textures *textures, ng_mesh mesh)
{
    if (!textures->has_any_arrived) {
        ng_mesh_batch_plain(textures, mesh);
        return;
    }
    NG_EACH (const ng_textured_run, run, runs_of(textures, mesh))
        batch_run(textures, material_of(textures, run).image != 0 ? run->texture : 0, run->vertices);
}

static int compare_indices(const void *a, const void *b)
{
    return (*(const uint32_t *)a > *(const uint32_t *)b) - (*(const uint32_t *)a < *(const uint32_t *)b);
}

void ng_mesh_draw_batches(ng_face_textures *textures, ng_surfaces *surfaces, const ng_instance *instance,
                          bool is_backdrop)
{
    if (textures->batched.count == 0)
        return;
    ng_surfaces_set_instances(surfaces, surfaces->level, instance, 1);
    NG_SORT(textures->batched, compare_indices); // so that ties in depth go the same way in every frame
    NG_EACH (const uint32_t, index, textures->batched) {
        ng_face_texture *texture = &textures->textures.items[*index];
        ng_material material = texture->material;
        material.shading =
            is_backdrop && material.shading == NG_SHADING_SKY ? NG_SHADING_BACKDROP : material.shading;
        ng_surfaces_set_material(surfaces, material);
        ng_run_batch_draw(&texture->batch);
    }
    textures->batched.count = 0;
}
