#include "shared/assets/readers/gltf.h"

#include "shared/assets/form/asset_codec.h"
#include "shared/assets/readers/models.h"
#include "shared/base/hash.h"
#include "shared/base/table.h"
#include "shared/os/child.h"
#include "shared/os/file.h"

#include <assimp/cfileio.h>
#include <assimp/cimport.h>
#include <assimp/postprocess.h>
#include <assimp/scene.h>

#define DEEPEST_NODE 256

typedef struct importer {
    ng_mounted_file file;
    bool has_images;
    const struct aiScene *scene;
    ng_asset asset;
    ng_table images; // the number of each that has been read, by its name and whether it is opaque
    ng_error *error;
} importer;

typedef struct open_file {
    struct aiFile calls;
    ng_buffer bytes;
    size_t at;
} open_file;

bool ng_is_gltf_path(const char *path)
{
    return ng_file_has_ending(path, ".gltf") || ng_file_has_ending(path, ".glb");
}

// Assimp reads through these, so that no path in a model leads out of its mount.

static size_t read_file(struct aiFile *calls, char *out, size_t size, size_t count)
{
    open_file *file = (open_file *)calls;
    const size_t whole =
        size > 0 ? (size_t)ng_min((double)count, floor((double)(file->bytes.count - file->at) / (double)size))
                 : 0;
    memcpy(out, file->bytes.items + file->at, whole * size);
    file->at += whole * size;
    return whole;
}

static size_t tell(struct aiFile *calls)
{
    return ((open_file *)calls)->at;
}

static size_t size_of(struct aiFile *calls)
{
    return ((open_file *)calls)->bytes.count;
}

static aiReturn seek(struct aiFile *calls, size_t offset, enum aiOrigin origin)
{
    open_file *file = (open_file *)calls;
    const size_t at = offset + (origin == aiOrigin_SET   ? 0
                                : origin == aiOrigin_CUR ? file->at
                                                         : file->bytes.count);
    if (at > file->bytes.count)
        return aiReturn_FAILURE;
    file->at = at;
    return aiReturn_SUCCESS;
}

/// A model names its files by URIs, with %20 for a space.
static ng_mounted_file find_file(ng_mount *mount, const char *uri)
{
    ng_mounted_file file = ng_mount_find(mount, ng_text_of(uri));
    ng_buffer path = {0};
    for (const char *at = uri; *at != '\0'; at++) {
        const bool is_escape = at[0] == '%' && strspn(at + 1, "0123456789abcdefABCDEF") >= 2;
        NG_PUSH(path, (char)(is_escape ? strtol((const char[]){at[1], at[2], '\0'}, NULL, 16) : *at));
        at += is_escape ? 2 : 0;
    }
    file = file.path != NULL ? file : ng_mount_find(mount, ng_buffer_text(&path));
    free(path.items);
    return file;
}

/// Any file would do as a buffer, and its bytes would be sent as vertices.
static bool is_model_or_buffer(const char *path)
{
    return ng_is_gltf_path(path) ||
           NG_TEXT_ANY(ng_text_ends_with, ng_text_of(path), ".bin", ".glbin", ".glbuf");
}

static struct aiFile *open_in_mount(struct aiFileIO *io, const char *path, const char *mode)
{
    (void)mode;
    importer *in = (importer *)io->UserData;
    const ng_mounted_file found = find_file(in->file.mount, path);
    ng_buffer bytes = {0};
    if (found.path == NULL || !is_model_or_buffer(found.path) ||
        !ng_mounted_file_read(found, &bytes, in->error)) {
        free(bytes.items);
        return NULL;
    }
    open_file *file = ng_alloc(1, sizeof(*file));
    *file = (open_file){{.ReadProc = read_file, .TellProc = tell, .FileSizeProc = size_of, .SeekProc = seek},
                        .bytes = bytes};
    return &file->calls;
}

static void close_file(struct aiFileIO *io, struct aiFile *calls)
{
    (void)io;
    free(((open_file *)calls)->bytes.items);
    free(calls);
}

// Materials.

/// It has no pixels if it cannot be had.
static ng_image read_image(const importer *in, const char *name)
{
    ng_image image = {0};
    ng_error unused;
    const unsigned long index = strtoul(name + 1, NULL, 10);
    if (name[0] == '*' && index < in->scene->mNumTextures) { // embedded, as the bytes of a file
        const struct aiTexture *texture = in->scene->mTextures[index];
        if (texture->mHeight == 0)
            ng_read_picture((ng_text){(const char *)texture->pcData, texture->mWidth}, &image, &unused);
        return image;
    }
    char *path = ng_file_beside(in->file.path, ng_text_of(name));
    const ng_mounted_file file = find_file(in->file.mount, path);
    ng_buffer bytes = {0};
    if (file.path != NULL && ng_mounted_file_read(file, &bytes, &unused))
        ng_read_picture(ng_buffer_text(&bytes), &image, &unused);
    free(bytes.items);
    free(path);
    return image;
}

static uint32_t image_of(importer *in, const struct aiMaterial *material, bool is_opaque, unsigned *channel)
{
    struct aiString name;
    if (!in->has_images || aiGetMaterialTexture(material, aiTextureType_DIFFUSE, 0, &name, NULL, channel,
                                                NULL, NULL, NULL, NULL) != aiReturn_SUCCESS)
        return 0;
    const uint64_t key = ng_hash(ng_text_hash(ng_text_of(name.data)), is_opaque);
    if (ng_table_find(&in->images, key) == NULL) {
        ng_image image = read_image(in, name.data);
        image.alpha_mode =
            is_opaque ? NG_ALPHA_OPAQUE : NG_ALPHA_BLENDED; // the material says what alpha means
        *(uint32_t *)ng_table_put(&in->images, key) =
            image.pixels != NULL ? ng_asset_add_image(&in->asset, image) : 0;
    }
    return *(const uint32_t *)ng_table_find(&in->images, key);
}

typedef struct material_look {
    ng_model_part part;
    struct aiColor4D colour;
    unsigned channel; // of the texture's coordinates
    struct aiUVTransform transform;
} material_look;

static material_look look_of(importer *in, const struct aiMaterial *material)
{
    material_look look = {.colour = {1, 1, 1, 1}, .transform.mScaling = {1, 1}};
    aiGetMaterialColor(material, AI_MATKEY_COLOR_DIFFUSE, &look.colour);
    aiGetMaterialUVTransform(material, AI_MATKEY_UVTRANSFORM(aiTextureType_DIFFUSE, 0), &look.transform);
    int is_two_sided = 0;
    aiGetMaterialIntegerArray(material, AI_MATKEY_TWOSIDED, &is_two_sided, NULL);
    look.part.is_two_sided = is_two_sided != 0;
    struct aiString mode = {0};
    aiGetMaterialString(material, "$mat.gltf.alphaMode", 0, 0, &mode);
    look.part.alpha_mode = strcmp(mode.data, "BLEND") == 0  ? NG_ALPHA_BLENDED
                           : strcmp(mode.data, "MASK") == 0 ? NG_ALPHA_MASKED
                                                            : NG_ALPHA_OPAQUE;
    look.part.image = image_of(in, material, look.part.alpha_mode == NG_ALPHA_OPAQUE, &look.channel);
    return look;
}

// Meshes.

static struct aiMatrix4x4 world_matrix(const struct aiNode *node)
{
    struct aiMatrix4x4 matrix = node->mTransformation;
    for (node = node->mParent; node != NULL; node = node->mParent) {
        struct aiMatrix4x4 outer = node->mTransformation;
        aiMultiplyMatrix4(&outer, &matrix);
        matrix = outer;
    }
    return matrix;
}

// NOLINTNEXTLINE(misc-no-recursion): as deep as DEEPEST_NODE
static const struct aiNode *find_node(const struct aiNode *node, const char *name, int depth)
{
    const struct aiNode *found = strcmp(node->mName.data, name) == 0 ? node : NULL;
    for (unsigned i = 0; i < node->mNumChildren && found == NULL && depth < DEEPEST_NODE; i++)
        found = find_node(node->mChildren[i], name, depth + 1);
    return found;
}

/// Where each vertex is in the scene. A skinned one goes by its joints, and any other by its node. The caller
/// frees them.
static ng_dvec *place_vertices(const importer *in, const struct aiMesh *mesh,
                               const struct aiMatrix4x4 *of_node)
{
    ng_dvec *places = ng_alloc(mesh->mNumVertices, sizeof(*places));
    double *weights = ng_alloc(mesh->mNumVertices, sizeof(*weights));
    for (unsigned i = 0; i < mesh->mNumBones; i++) {
        const struct aiBone *bone = mesh->mBones[i];
        const struct aiNode *joint = find_node(in->scene->mRootNode, bone->mName.data, 0);
        struct aiMatrix4x4 matrix = joint != NULL ? world_matrix(joint) : *of_node;
        if (joint != NULL)
            aiMultiplyMatrix4(&matrix, &bone->mOffsetMatrix);
        for (const struct aiVertexWeight *w = bone->mWeights; w < bone->mWeights + bone->mNumWeights; w++) {
            struct aiVector3D point = mesh->mVertices[w->mVertexId];
            aiTransformVecByMatrix4(&point, &matrix);
            places[w->mVertexId] =
                ng_along(places[w->mVertexId], ng_dv(point.x, point.y, point.z), w->mWeight);
            weights[w->mVertexId] += w->mWeight;
        }
    }
    for (unsigned i = 0; i < mesh->mNumVertices; i++) {
        struct aiVector3D point = mesh->mVertices[i];
        aiTransformVecByMatrix4(&point, of_node);
        places[i] = weights[i] > 0 ? ng_scale(places[i], 1 / weights[i]) : ng_dv(point.x, point.y, point.z);
    }
    free(weights);
    return places;
}

/// glTF's factors are linear, and images are not.
static uint8_t to_byte(double linear, double gamma)
{
    return (uint8_t)lround(pow(ng_clamp(linear, 0, 1), 1 / gamma) * UINT8_MAX);
}

/// Assimp has the bottom row first, and restates glTF's transform for that. This applies it as glTF has it.
static void transform_coordinates(const struct aiUVTransform *t, float u, float v, float out[2])
{
    const float sine = sinf(-t->mRotation);
    const float cosine = cosf(-t->mRotation);
    const struct aiVector2D scale = t->mScaling;
    out[0] =
        cosine * scale.x * u + sine * scale.y * v + t->mTranslation.x - scale.x * (sine - cosine + 1) / 2;
    out[1] =
        cosine * scale.y * v - sine * scale.x * u - t->mTranslation.y + scale.y * (sine + cosine - 3) / 2 + 1;
}

static ng_vertex vertex_of(const struct aiMesh *mesh, unsigned index, ng_dvec place,
                           const material_look *look)
{
    const ng_dvec at = ng_scale(place, NG_UNITS_PER_METRE);
    const struct aiColor4D own =
        mesh->mColors[0] != NULL ? mesh->mColors[0][index] : (struct aiColor4D){1, 1, 1, 1};
    ng_vertex vertex = {
        {(float)at.z, (float)at.x, (float)at.y},
        .colour = {to_byte(own.r * look->colour.r, 2.2), to_byte(own.g * look->colour.g, 2.2),
                   to_byte(own.b * look->colour.b, 2.2),
                   look->part.alpha_mode != NG_ALPHA_OPAQUE ? to_byte(look->colour.a, 1) : UINT8_MAX}};
    if (look->channel < AI_MAX_NUMBER_OF_TEXTURECOORDS && mesh->mTextureCoords[look->channel] != NULL) {
        const struct aiVector3D uv = mesh->mTextureCoords[look->channel][index];
        transform_coordinates(&look->transform, uv.x, 1 - uv.y, vertex.uv);
    }
    return vertex;
}

static bool add_mesh(importer *in, const struct aiMesh *mesh, const struct aiNode *node,
                     const material_look *look)
{
    ng_asset *asset = &in->asset;
    if (!ng_model_check_size(asset->corners.count / 3 + mesh->mNumFaces,
                             asset->vertices.count + mesh->mNumVertices, in->error))
        return false;
    const struct aiMatrix4x4 matrix = world_matrix(node);
    const bool is_mirrored = mesh->mNumBones == 0 && aiMatrix4Determinant(&matrix) < 0;
    const uint32_t first = (uint32_t)asset->vertices.count;
    ng_dvec *places = place_vertices(in, mesh, &matrix);
    for (unsigned i = 0; i < mesh->mNumVertices; i++)
        NG_PUSH(asset->vertices, vertex_of(mesh, i, places[i], look));
    free(places);
    for (const struct aiFace *face = mesh->mFaces; face < mesh->mFaces + mesh->mNumFaces; face++)
        for (unsigned i = 0; i < 3 && face->mNumIndices == 3; i++)
            NG_PUSH(asset->corners, first + face->mIndices[is_mirrored ? 2 - i : i]);
    return true;
}

/// Adds the meshes of one material, from this node down.
// NOLINTNEXTLINE(misc-no-recursion): as deep as DEEPEST_NODE
static bool add_node(importer *in, const struct aiNode *node, unsigned material, const material_look *look,
                     int depth)
{
    if (depth == DEEPEST_NODE)
        return ng_fail(in->error, "its nodes are nested deeper than the limit of %d", DEEPEST_NODE);
    for (unsigned i = 0; i < node->mNumMeshes; i++) {
        const struct aiMesh *mesh = in->scene->mMeshes[node->mMeshes[i]];
        if (mesh->mMaterialIndex == material && !add_mesh(in, mesh, node, look))
            return false;
    }
    for (unsigned i = 0; i < node->mNumChildren; i++)
        if (!add_node(in, node->mChildren[i], material, look, depth + 1))
            return false;
    return true;
}

static bool add_scene(importer *in)
{
    if (in->scene->mNumMaterials > NG_MOST_ASSET_PARTS + 1) // Assimp adds one
        return ng_fail(in->error, "it has more than the limit of %d materials", NG_MOST_ASSET_PARTS);
    for (unsigned i = 0; i < in->scene->mNumMaterials; i++) {
        const material_look look = look_of(in, in->scene->mMaterials[i]);
        if (!add_node(in, in->scene->mRootNode, i, &look, 0))
            return false;
        ng_asset_end_part(&in->asset, look.part);
    }
    return ng_asset_check(&in->asset, in->error) &&
           (in->asset.corners.count > 0 || ng_fail(in->error, "it has no triangles"));
}

/// It runs in a child process, which frees everything by ending.
static bool import(void *context, ng_bytes *result, ng_error *error)
{
    importer *in = context;
    in->error = error;
    struct aiFileIO io = {open_in_mount, close_file, (aiUserData)in};
    in->scene = aiImportFileEx(in->file.path, aiProcess_Triangulate, &io);
    if (in->scene == NULL || in->scene->mRootNode == NULL)
        return error->message[0] == '\0' &&
               ng_fail(error, "it cannot be read as glTF: %.300s", aiGetErrorString());
    if (!add_scene(in))
        return false;
    *result = ng_asset_write(&in->asset);
    return true;
}

bool ng_read_gltf(ng_mounted_file file, bool has_images, ng_asset *asset, ng_error *error)
{
    importer in = {file, has_images, .images = NG_TABLE_OF(uint32_t)};
    ng_bytes bytes = {0};
    *asset = (ng_asset){0};
    const bool is_read = ng_run_in_child(import, &in, &bytes, error) &&
                         (ng_asset_read((ng_text){(const char *)bytes.items, bytes.count}, asset) ||
                          ng_model_is_damaged(error));
    free(bytes.items);
    return is_read;
}
