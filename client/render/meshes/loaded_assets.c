#include "client/render/meshes/loaded_assets.h"

#include "shared/math/glm.h"
#include "shared/os/clock.h"

#define SHORTEST_BUDGET (4 * NG_MILLISECOND)
#define LONGEST_BUDGET (40 * NG_MILLISECOND)

/// So far from any edge that none is marked.
#define NO_EDGE 1e6F

static void unload(ng_loaded_assets *loaded, ng_loaded_asset *asset)
{
    NG_EACH (const ng_material, image, asset->images)
        glDeleteTextures(1, &image->image);
    free(asset->images.items);
    free(asset->instances.items);
    free(asset->bones.items);
    ng_asset_free(&asset->shape);
    ng_vertex_buffer_free(&asset->buffer);
    loaded->bytes -= asset->bytes;
    *asset = (ng_loaded_asset){0};
}

void ng_loaded_assets_free(ng_loaded_assets *loaded)
{
    NG_EACH (ng_loaded_asset, asset, loaded->assets)
        unload(loaded, asset);
    if (loaded->white != 0)
        glDeleteTextures(1, &loaded->white);
    free(loaded->assets.items);
    free(loaded->queued.items);
    ng_asset_fetcher_destroy(loaded->fetcher);
    *loaded = (ng_loaded_assets){0};
}

ng_asset_number ng_loaded_assets_want(ng_loaded_assets *loaded, const ng_asset_name *name)
{
    if (loaded->fetcher == NULL || name->text[0] == '\0')
        return 0;
    const ng_asset_number number = ng_asset_fetcher_want(loaded->fetcher, name);
    while (loaded->assets.count < number)
        NG_PUSH(loaded->assets, (ng_loaded_asset){0});
    return number;
}

static ng_shading shading_of(ng_alpha_mode mode)
{
    static const ng_shading shadings[NG_ALPHA_MODE_COUNT] = {NG_SHADING_SOLID, NG_SHADING_CUT_OUT,
                                                             NG_SHADING_DITHERED};
    return shadings[mode];
}

static ng_material load_image(const ng_image *image)
{
    ng_material material = {shading_of(image->alpha_mode), 0, (float)image->full_width,
                            (float)image->full_height, false};
    glGenTextures(1, &material.image);
    glBindTexture(GL_TEXTURE_2D, material.image);
    glTexImage2D(GL_TEXTURE_2D, 0, GL_RGBA8, (GLsizei)image->width, (GLsizei)image->height, 0, GL_RGBA,
                 GL_UNSIGNED_BYTE, image->pixels);
    glGenerateMipmap(GL_TEXTURE_2D);
    return material;
}

static void load_triangles(ng_loaded_asset *asset, const ng_surfaces *surfaces)
{
    const ng_asset *model = &asset->shape;
    ng_dvec *normals = ng_asset_normals(model);
    ng_surface_vertices vertices = {0};
    NG_EACH (const uint32_t, corner, model->corners) {
        const ng_vertex *v = &model->vertices.items[*corner];
        const ng_dvec normal =
            ng_length(normals[*corner]) > 0 ? ng_normalize(normals[*corner]) : ng_unit_axis(2);
        NG_PUSH(vertices, (ng_surface_vertex){ng_vec3(v->position[0], v->position[1], v->position[2]),
                                              ng_narrow(normal),
                                              {v->colour[0], v->colour[1], v->colour[2], v->colour[3]},
                                              NO_EDGE,
                                              ng_vec3(v->uv[0], v->uv[1], NG_UV_OF_MODEL)});
    }
    ng_surfaces_upload(surfaces, &asset->buffer, &vertices);
    asset->bounds = ng_asset_bounds(model);
    asset->radius = ng_bounds_distances(asset->bounds, ng_dv(0, 0, 0)).leave;
    free(vertices.items);
    free(normals);
}

static void load_skin(ng_loaded_asset *asset)
{
    const ng_asset *model = &asset->shape;
    ng_influences *influences = ng_alloc(model->corners.count, sizeof(*influences));
    for (size_t i = 0; i < model->corners.count; i++)
        influences[i] = model->influences.items[model->corners.items[i]];
    ng_vertex_buffer_add_skin(&asset->buffer, influences, model->corners.count);
    free(influences);
}

static size_t bytes_of(const ng_asset *asset)
{
    size_t bytes =
        asset->corners.count * sizeof(ng_surface_vertex) + asset->vertices.count * sizeof(ng_vertex);
    if (asset->bone_count > 0)
        bytes += (asset->corners.count + asset->vertices.count) * sizeof(ng_influences);
    NG_EACH (const ng_image, image, asset->images)
        bytes += 6 * ng_image_area(image); // with its mipmaps
    return bytes;
}

/// Takes `arrived`, in place of any earlier version.
static void load(ng_loaded_assets *loaded, ng_loaded_asset *asset, ng_asset arrived,
                 const ng_surfaces *surfaces)
{
    unload(loaded, asset);
    asset->bytes = bytes_of(&arrived);
    loaded->bytes += asset->bytes;
    NG_EACH (ng_image, image, arrived.images) {
        NG_PUSH(asset->images, load_image(image));
        free(image->pixels);
    }
    arrived.images.count = 0;
    asset->shape = arrived;
    if (arrived.corners.count > 0)
        load_triangles(asset, surfaces);
    if (arrived.corners.count > 0 && arrived.bone_count > 0)
        load_skin(asset);
    if (loaded->white == 0)
        loaded->white = load_image(&(ng_image){1, 1, .pixels = (uint8_t[]){255, 255, 255, 255}}).image;
    loaded->arrivals++;
}

void ng_loaded_assets_update(ng_loaded_assets *loaded, const ng_surfaces *surfaces)
{
    const double frame = (double)(ng_clock_now() - loaded->updated_at);
    const ng_time deadline = ng_clock_now() + (ng_time)ng_clamp(frame / 4, SHORTEST_BUDGET, LONGEST_BUDGET);
    ng_asset arrived;
    for (ng_asset_number number; loaded->fetcher != NULL && ng_clock_now() < deadline &&
                                 (number = ng_asset_fetcher_take(loaded->fetcher, &arrived)) != 0;) {
        if (loaded->bytes + bytes_of(&arrived) <= NG_MOST_LOADED_BYTES)
            load(loaded, &loaded->assets.items[number - 1], arrived, surfaces);
        else
            ng_asset_free(&arrived);
    }
    loaded->updated_at = ng_clock_now();
}

ng_material ng_loaded_texture(const ng_loaded_assets *loaded, ng_asset_number number)
{
    const bool has_image = number != 0 && loaded->assets.items[number - 1].images.count > 0;
    return has_image ? loaded->assets.items[number - 1].images.items[0] : (ng_material){0};
}

const ng_loaded_asset *ng_loaded_model(const ng_loaded_assets *loaded, ng_asset_number number)
{
    return number != 0 && loaded->assets.items[number - 1].buffer.layout != 0
               ? &loaded->assets.items[number - 1]
               : NULL;
}

void ng_loaded_assets_queue(ng_loaded_assets *loaded, ng_asset_number number, ng_instance instance)
{
    ng_loaded_asset *model = &loaded->assets.items[number - 1];
    if (model->instances.count == 0)
        NG_PUSH(loaded->queued, number);
    NG_PUSH(model->instances, instance);
}

static ng_bone_matrix matrix_of(ng_affine motion)
{
    const ng_dvec shift = ng_affine_point(&motion, ng_dv(0, 0, 0));
    ng_bone_matrix matrix;
    for (int row = 0; row < 3; row++)
        for (int column = 0; column < 4; column++)
            matrix.rows[row][column] = (float)(column < 3 ? motion.linear.axis[column] : shift).axis[row];
    return matrix;
}

void ng_loaded_assets_queue_posed(ng_loaded_assets *loaded, ng_asset_number number, ng_instance instance,
                                  const ng_skeleton *skeleton, const ng_bone_frames *frames)
{
    ng_loaded_asset *model = &loaded->assets.items[number - 1];
    if (model->shape.bone_count == skeleton->bones.count) {
        instance.first_bone = (float)(model->bones.count + 1);
        for (uint32_t i = 0; i < skeleton->bones.count; i++)
            NG_PUSH(model->bones, matrix_of(ng_bone_motion(skeleton, frames, i)));
    }
    ng_loaded_assets_queue(loaded, number, instance);
}

void ng_loaded_model_draw(const ng_loaded_assets *loaded, ng_asset_number number, ng_surfaces *surfaces)
{
    const ng_loaded_asset *model = &loaded->assets.items[number - 1];
    const bool culls = glIsEnabled(GL_CULL_FACE);
    ng_surfaces_set_instances(surfaces, model->buffer, model->instances.items, model->instances.count);
    const bool is_skinned = model->bones.count > 0;
    if (is_skinned)
        ng_surfaces_set_bones(surfaces, model->bones.items, model->bones.count);
    GLint first = 0;
    NG_EACH (const ng_model_part, part, model->shape.parts) {
        const GLuint image = part->image > 0 ? model->images.items[part->image - 1].image : loaded->white;
        ng_surfaces_set_material(surfaces,
                                 (ng_material){shading_of(part->alpha_mode), image, 1, 1, is_skinned});
        if (culls && part->is_two_sided)
            glDisable(GL_CULL_FACE);
        glDrawArraysInstanced(GL_TRIANGLES, first, (GLsizei)part->corner_count,
                              (GLsizei)model->instances.count);
        if (culls && part->is_two_sided)
            glEnable(GL_CULL_FACE);
        first += (GLint)part->corner_count;
    }
}

void ng_loaded_assets_draw(ng_loaded_assets *loaded, ng_surfaces *surfaces)
{
    NG_EACH (const ng_asset_number, number, loaded->queued) {
        ng_loaded_model_draw(loaded, *number, surfaces);
        loaded->assets.items[*number - 1].instances.count = 0;
        loaded->assets.items[*number - 1].bones.count = 0;
    }
    loaded->queued.count = 0;
}
