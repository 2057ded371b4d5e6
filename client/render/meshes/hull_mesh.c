#include "client/render/meshes/hull_mesh.h"

#include "shared/base/hash.h"
#include "shared/math/glm.h"

typedef struct runs {
    const ng_textured_run *items;
    size_t count;
} runs;

static runs runs_of(const ng_face_textures *textures, ng_mesh mesh)
{
    return mesh.run_count > 0 ? (runs){&textures->runs[mesh.buffer].items[mesh.first_run], mesh.run_count}
                              : (runs){0};
}

/// Where brushes overlap, two faces may share a plane. Each colour is nudged forward by an amount
/// of its own, carried in the alpha, so that one of them wins and they do not flicker.
static ng_colour ranked(uint32_t colour)
{
    return ng_rgba(colour, (double)(ng_hash(0, colour) % 32) / 31);
}

/// `point` is in the hull's coordinates.
static ng_surface_vertex vertex_at(ng_surface_vertex vertex, const ng_mesh_face *face, ng_dvec point)
{
    vertex.position = ng_narrow(face->place != NULL ? ng_affine_point(face->place, point) : point);
    vertex.uv.x = (float)ng_alignment_coordinate(&face->look.alignment, 0, point);
    vertex.uv.y = (float)ng_alignment_coordinate(&face->look.alignment, 1, point);
    return vertex;
}

static ng_dvec normal_of(const ng_mesh_face *face)
{
    const ng_dvec normal = face->hull->sides[face->side].plane.normal;
    return face->place != NULL ? ng_normalize(ng_gradient_in_world(&face->place->linear, normal)) : normal;
}

/// A fan round the face's middle: each triangle touches the outline along one edge only.
static void add_face(ng_surface_vertices *vertices, const ng_mesh_face *added)
{
    const ng_hull *hull = added->hull;
    const ng_face face = hull->faces[added->side];
    ng_dvec middle = ng_dv(0, 0, 0);
    for (uint32_t i = 0; i < face.corner_count; i++)
        middle = ng_along(middle, ng_hull_corner(hull, face, i), 1.0 / face.corner_count);
    const ng_surface_vertex common = {.normal = ng_narrow(normal_of(added)),
                                      .colour = ranked(added->colour),
                                      .uv.z = added->look.form == NG_ALIGNMENT_IN_REPEATS ? NG_UV_IN_REPEATS
                                                                                          : NG_UV_IN_TEXELS};
    ng_surface_vertex hub = vertex_at(common, added, middle);
    for (uint32_t i = 0; i < face.corner_count; i++) {
        const ng_dvec from = ng_hull_corner(hull, face, i);
        const ng_dvec to = ng_hull_corner(hull, face, i + 1);
        hub.inset = (float)ng_length(ng_cross(ng_sub(middle, from), ng_normalize(ng_sub(to, from))));
        NG_PUSH(*vertices, vertex_at(common, added, from));
        NG_PUSH(*vertices, vertex_at(common, added, to));
        NG_PUSH(*vertices, hub);
    }
}

static int compare_faces(const void *a, const void *b)
{
    const ng_mesh_face *first = a;
    const ng_mesh_face *second = b;
    if (first->is_unseen != second->is_unseen)
        return first->is_unseen ? 1 : -1;
    if (first->look.texture != second->look.texture)
        return first->look.texture < second->look.texture ? -1 : 1;
    return (first->order > second->order) - (first->order < second->order);
}

ng_mesh ng_mesh_make(ng_mesh_draft *draft)
{
    ng_surface_vertices *vertices = &draft->vertices;
    ng_mesh mesh = {.vertices.first = (GLint)vertices->count, .first_run = (uint32_t)draft->runs.count};
    for (size_t i = 0; i < draft->faces.count; i++)
        draft->faces.items[i].order = i;
    NG_SORT(draft->faces, compare_faces);
    NG_EACH (const ng_mesh_face, face, draft->faces) {
        const GLint first = (GLint)vertices->count;
        add_face(vertices, face);
        if (face->is_unseen)
            continue;
        if (mesh.run_count == 0 || face->look.texture != face[-1].look.texture) {
            NG_PUSH(draft->runs, (ng_textured_run){{first, 0}, face->look.texture});
            mesh.run_count++;
        }
        draft->runs.items[draft->runs.count - 1].vertices.count += (GLsizei)vertices->count - first;
    }
    mesh.vertices.count = (GLsizei)vertices->count - mesh.vertices.first;
    draft->faces.count = 0;
    return mesh;
}

void ng_mesh_draft_free(ng_mesh_draft *draft)
{
    free(draft->faces.items);
    free(draft->vertices.items);
    free(draft->runs.items);
    *draft = (ng_mesh_draft){0};
}

ng_face_textures ng_face_textures_make(void)
{
    ng_face_textures textures = {.indices = NG_TABLE_OF(uint32_t)};
    NG_PUSH(textures.textures, (ng_face_texture){0});
    return textures;
}

void ng_face_textures_free(ng_face_textures *textures)
{
    for (ng_hull_buffer buffer = 0; buffer < NG_HULL_BUFFER_COUNT; buffer++) {
        NG_EACH (ng_face_texture, texture, textures->textures)
            ng_run_batch_free(&texture->batches[buffer]);
        free(textures->runs[buffer].items);
        free(textures->batched[buffer].items);
    }
    free(textures->textures.items);
    ng_table_free(&textures->indices);
    *textures = (ng_face_textures){0};
}

static void update_material(ng_face_textures *textures, ng_face_texture *texture,
                            const ng_loaded_assets *assets)
{
    texture->material = ng_loaded_texture(assets, texture->asset);
    if (texture->material.image != 0 && texture->is_sky)
        texture->material.shading = NG_SHADING_SKY;
    textures->has_any_arrived = textures->has_any_arrived || texture->material.image != 0;
}

uint32_t ng_face_textures_want(ng_face_textures *textures, ng_loaded_assets *assets, ng_text name,
                               bool is_sky)
{
    const ng_asset_name wanted = ng_asset_name_make(NG_ASSET_TEXTURE, name);
    const ng_asset_number asset = ng_loaded_assets_want(assets, &wanted);
    uint32_t *index = ng_table_put(&textures->indices, asset);
    if (*index == 0) {
        *index = (uint32_t)textures->textures.count;
        NG_PUSH(textures->textures, (ng_face_texture){asset, .is_sky = is_sky});
        update_material(textures, &textures->textures.items[*index], assets);
    }
    return *index;
}

void ng_face_textures_update(ng_face_textures *textures, const ng_loaded_assets *assets)
{
    NG_EACH (ng_face_texture, texture, textures->textures)
        update_material(textures, texture, assets);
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

void ng_mesh_draw(const ng_face_textures *textures, ng_surfaces *surfaces, ng_mesh mesh,
                  const ng_instance *instances, size_t count)
{
    if (count == 0 || mesh.vertices.count == 0)
        return;
    const ng_textured_run whole = {mesh.vertices, 0};
    const runs drawn = textures->has_any_arrived ? runs_of(textures, mesh) : (runs){&whole, 1};
    ng_surfaces_set_instances(surfaces, surfaces->hulls[mesh.buffer], instances, count);
    NG_EACH (const ng_textured_run, run, drawn) {
        ng_surfaces_set_material(surfaces, material_of(textures, run));
        glDrawArraysInstanced(GL_TRIANGLES, run->vertices.first, run->vertices.count, (GLsizei)count);
    }
}

static void batch_run(ng_face_textures *textures, ng_hull_buffer buffer, uint32_t texture, ng_vertex_run run)
{
    ng_run_batch *batch = &textures->textures.items[texture].batches[buffer];
    if (batch->firsts.count == 0)
        NG_PUSH(textures->batched[buffer], texture);
    ng_run_batch_add(batch, run);
}

void ng_mesh_batch_plain(ng_face_textures *textures, ng_mesh mesh)
{
    if (mesh.vertices.count > 0)
        batch_run(textures, mesh.buffer, 0, mesh.vertices);
}

void ng_mesh_batch(ng_face_textures *textures, ng_mesh mesh)
{
    NG_EACH (const ng_textured_run, run, runs_of(textures, mesh))
        batch_run(textures, mesh.buffer, material_of(textures, run).image != 0 ? run->texture : 0,
                  run->vertices);
}

static int compare_indices(const void *a, const void *b)
{
    return (*(const uint32_t *)a > *(const uint32_t *)b) - (*(const uint32_t *)a < *(const uint32_t *)b);
}

void ng_mesh_draw_batches(ng_face_textures *textures, ng_surfaces *surfaces, const ng_instance *instance,
                          bool is_backdrop)
{
    for (ng_hull_buffer buffer = 0; buffer < NG_HULL_BUFFER_COUNT; buffer++) {
        if (textures->batched[buffer].count == 0)
            continue;
        ng_surfaces_set_instances(surfaces, surfaces->hulls[buffer], instance, 1);
        NG_SORT(textures->batched[buffer], compare_indices); // so that ties in depth always go the same way
        NG_EACH (const uint32_t, index, textures->batched[buffer]) {
            ng_face_texture *texture = &textures->textures.items[*index];
            ng_material material = texture->material;
            material.shading =
                is_backdrop && material.shading == NG_SHADING_SKY ? NG_SHADING_BACKDROP : material.shading;
            ng_surfaces_set_material(surfaces, material);
            ng_run_batch_draw(&texture->batches[buffer]);
        }
        textures->batched[buffer].count = 0;
    }
}
