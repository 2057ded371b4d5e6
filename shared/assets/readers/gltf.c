#include "shared/assets/readers/gltf.h"

#include "shared/assets/form/asset_codec.h"
#include "shared/assets/form/byte_reader.h"
#include "shared/assets/readers/gltf_animations.h"
#include "shared/assets/readers/gltf_skin.h"
#include "shared/assets/readers/models.h"
#include "shared/base/hash.h"
#include "shared/base/table.h"
#include "shared/os/child.h"
#include "shared/os/file.h"
#include "shared/skeleton/skeleton_codec.h"

#include <assimp/cfileio.h>
#include <assimp/cimport.h>
#include <assimp/postprocess.h>
#include <assimp/scene.h>
#include <endian.h>

#define DEEPEST_NODE 1024

typedef struct importer {
    ng_mounted_file file;
    bool has_images, has_skeleton;
    ng_gltf_document document;
    ng_buffer rigid; // the file as Assimp gets it
    ng_gltf_rig rig;
    ng_skeleton *skeleton;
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

static struct aiFile *open_in_mount(struct aiFileIO *io, const char *path, const char *mode)
{
    (void)mode;
    importer *in = (importer *)io->UserData;
    ng_buffer bytes = {0};
    if (strcmp(path, in->file.path) == 0) {
        ng_buffer_add(&bytes, ng_buffer_text(&in->rigid));
    } else if (!ng_gltf_read_file(in->file.mount, path, &bytes, in->error)) {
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
    const ng_mounted_file file = ng_gltf_find_file(in->file.mount, path);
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

/// Assimp may number a mesh's vertices afresh, but keeps the order of its triangles. The caller frees the
/// file's own number for each.
static size_t *numbers_in_file(const struct aiMesh *mesh, const ng_gltf_skin *skin)
{
    size_t *numbers = ng_alloc(mesh->mNumVertices + 1, sizeof(*numbers));
    for (size_t i = 0; i < mesh->mNumVertices; i++)
        numbers[i] = i;
    for (size_t i = 0; i < skin->corners.count && skin->corners.count == (size_t)3 * mesh->mNumFaces; i++)
        numbers[mesh->mFaces[i / 3].mIndices[i % 3]] =
            (size_t)ng_clamp(skin->corners.items[i], 0, UINT32_MAX);
    return numbers;
}

/// Assimp is given that as each node's name.
static size_t index_of(const struct aiNode *node)
{
    return strtoul(node->mName.data, NULL, 10);
}

static ng_dvec in_map(struct aiVector3D point)
{
    return ng_scale(ng_gltf_vector((const double[]){point.x, point.y, point.z}), NG_UNITS_PER_METRE);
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

static ng_vertex vertex_of(const struct aiMesh *mesh, unsigned index, ng_dvec at, const material_look *look)
{
    const struct aiColor4D own =
        mesh->mColors[0] != NULL ? mesh->mColors[0][index] : (struct aiColor4D){1, 1, 1, 1};
    ng_vertex vertex = {
        {(float)at.x, (float)at.y, (float)at.z},
        .colour = {to_byte(own.r * look->colour.r, 2.2), to_byte(own.g * look->colour.g, 2.2),
                   to_byte(own.b * look->colour.b, 2.2),
                   look->part.alpha_mode != NG_ALPHA_OPAQUE ? to_byte(look->colour.a, 1) : UINT8_MAX}};
    if (look->channel < AI_MAX_NUMBER_OF_TEXTURECOORDS && mesh->mTextureCoords[look->channel] != NULL) {
        const struct aiVector3D uv = mesh->mTextureCoords[look->channel][index];
        transform_coordinates(&look->transform, uv.x, 1 - uv.y, vertex.uv);
    }
    return vertex;
}

/// A skinned vertex goes by its joints, and any other by its node. Returns whether they are mirrored.
static bool add_vertices(importer *in, const struct aiMesh *mesh, const struct aiNode *node,
                         const ng_gltf_skin *skin, const material_look *look)
{
    const struct aiMatrix4x4 matrix = world_matrix(node);
    const size_t index = index_of(node);
    const uint32_t bone = index < in->rig.nodes.count ? in->rig.nodes.items[index].bone : NG_ROOT_BONE;
    size_t *numbers = numbers_in_file(mesh, skin);
    size_t mirrored = 0;
    for (unsigned i = 0; i < mesh->mNumVertices; i++) {
        struct aiVector3D point = mesh->mVertices[i];
        aiTransformVecByMatrix4(&point, &matrix);
        ng_skinned_vertex vertex = {in_map(point), ng_influences_of_one(bone),
                                    aiMatrix4Determinant(&matrix) < 0};
        ng_gltf_skin_apply(skin, numbers[i], in_map(mesh->mVertices[i]), &vertex);
        mirrored += vertex.is_mirrored;
        NG_PUSH(in->asset.vertices, vertex_of(mesh, i, vertex.position, look));
        if (in->asset.bone_count > 0)
            NG_PUSH(in->asset.influences, vertex.influences);
    }
    free(numbers);
    return 2 * mirrored > mesh->mNumVertices;
}

static bool add_mesh(importer *in, const struct aiNode *node, unsigned primitive, const material_look *look)
{
    const struct aiMesh *mesh = in->scene->mMeshes[node->mMeshes[primitive]];
    ng_asset *asset = &in->asset;
    if (mesh->mNumBones > 0) // Assimp is left a skin only in a file that we could not parse
        return ng_fail(in->error, "its skin cannot be read: %s", in->document.problem.text);
    ng_gltf_skin skin = {0};
    const bool is_read = ng_model_check_size(asset->corners.count / 3 + mesh->mNumFaces,
                                             asset->vertices.count + mesh->mNumVertices, in->error) &&
                         ng_gltf_skin_read(&skin, &in->rig, index_of(node), primitive);
    const uint32_t first = (uint32_t)asset->vertices.count;
    const bool is_mirrored = is_read && add_vertices(in, mesh, node, &skin, look);
    for (const struct aiFace *face = mesh->mFaces; is_read && face < mesh->mFaces + mesh->mNumFaces; face++)
        for (unsigned i = 0; i < 3 && face->mNumIndices == 3; i++)
            NG_PUSH(asset->corners, first + face->mIndices[is_mirrored ? 2 - i : i]);
    ng_gltf_skin_free(&skin);
    return is_read;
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
        if (mesh->mMaterialIndex == material && !add_mesh(in, node, i, look))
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

static bool add_skeleton(importer *in)
{
    if (!in->has_skeleton)
        return true;
    in->skeleton = ng_skeleton_create();
    if (!ng_gltf_rig_add_bones(&in->rig, in->skeleton))
        return false;
    if (in->skeleton->bones.count == 1)
        return true;
    in->asset.bone_count = (uint32_t)in->skeleton->bones.count;
    return ng_gltf_add_animations(&in->rig, in->skeleton) && ng_skeleton_finish(in->skeleton, in->error);
}

/// The size of the skeleton, the skeleton if there is one, and the asset.
static void write_result(const importer *in, ng_bytes *result)
{
    const ng_bytes skeleton = in->asset.bone_count > 0 ? ng_skeleton_write(in->skeleton) : (ng_bytes){0};
    const ng_bytes asset = ng_asset_write(&in->asset);
    const uint32_t size = htole32((uint32_t)skeleton.count);
    ng_bytes_append(result, &size, sizeof(size));
    ng_bytes_append(result, skeleton.items, skeleton.count);
    ng_bytes_append(result, asset.items, asset.count);
    free(skeleton.items);
    free(asset.items);
}

static bool add_model(importer *in)
{
    ng_gltf_document_write_rigid(&in->document, &in->rigid);
    struct aiFileIO io = {open_in_mount, close_file, (aiUserData)in};
    in->scene = aiImportFileEx(in->file.path, aiProcess_Triangulate, &io);
    if (in->scene == NULL || in->scene->mRootNode == NULL)
        return in->error->message[0] == '\0' &&
               ng_fail(in->error, "it cannot be read as glTF: %.300s", aiGetErrorString());
    return add_scene(in);
}

/// It runs in a child process, which frees the rest by ending.
static bool import(void *context, ng_bytes *result, ng_error *error)
{
    importer *in = context;
    in->error = error;
    const bool is_read = ng_gltf_document_read(&in->document, in->file, error) &&
                         ng_gltf_rig_read(&in->rig, &in->document) && add_skeleton(in) && add_model(in);
    if (is_read)
        write_result(in, result);
    ng_gltf_rig_free(&in->rig);
    ng_gltf_document_free(&in->document);
    return is_read;
}

static bool read_result(ng_text bytes, ng_asset *asset, ng_skeleton **skeleton)
{
    ng_byte_reader r = ng_byte_reader_at(bytes, 0);
    const uint32_t size = ng_read_u32(&r);
    const char *start = (const char *)ng_read_bytes(&r, size);
    if (r.failed || !ng_asset_read(ng_text_skip(bytes, (size_t)r.at), asset))
        return false;
    if (skeleton == NULL || size == 0)
        return true;
    *skeleton = ng_skeleton_read((ng_text){start, size});
    if (*skeleton == NULL)
        ng_asset_free(asset);
    return *skeleton != NULL;
}

bool ng_read_gltf(ng_mounted_file file, bool has_images, ng_asset *asset, ng_skeleton **skeleton,
                  ng_error *error)
{
    importer in = {file, has_images, skeleton != NULL, .images = NG_TABLE_OF(uint32_t)};
    ng_bytes bytes = {0};
    *asset = (ng_asset){0};
    if (skeleton != NULL)
        *skeleton = NULL;
    const bool is_read = ng_run_in_child(import, &in, &bytes, error) &&
                         (read_result((ng_text){(const char *)bytes.items, bytes.count}, asset, skeleton) ||
                          ng_model_is_damaged(error));
    free(bytes.items);
    return is_read;
}
