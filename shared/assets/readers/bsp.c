// Quake's and Half-Life's compiled maps, as far as a model needs: faces and textures.
#include "shared/assets/readers/models.h"

#define HAS_PALETTES 30 // the version
#define FACE_SIZE 20
#define PROJECTION_SIZE 40
#define MODEL_FACES_AT 56
#define MOST_FACES 65535
#define MOST_FACE_CORNERS 256

typedef enum lump {
    TEXTURES = 2,
    VERTICES = 3,
    PROJECTIONS = 6,
    FACES = 7,
    EDGES = 12,
    FACE_EDGES = 13,
    MODELS = 14,
    LUMP_COUNT,
} lump;

typedef struct face {
    uint32_t first_edge, edge_count;
    float rows[2][4]; // from a point to its texel
    uint32_t texture;
} face;

typedef NG_ARRAY(face) faces;

static ng_byte_reader item_at(const ng_text *lumps, lump which, uint64_t index, uint64_t size)
{
    return ng_byte_reader_at(lumps[which], index * size);
}

static int compare_textures(const void *a, const void *b)
{
    const face *first = a;
    const face *second = b;
    const uint64_t keys[] = {(uint64_t)first->texture << 32 | first->first_edge,
                             (uint64_t)second->texture << 32 | second->first_edge};
    return (keys[0] > keys[1]) - (keys[0] < keys[1]);
}

static bool read_faces(const ng_text *lumps, faces *list)
{
    ng_byte_reader model = ng_byte_reader_at(lumps[MODELS], MODEL_FACES_AT);
    ng_byte_reader r = item_at(lumps, FACES, ng_read_u32(&model), FACE_SIZE);
    const uint32_t count = ng_read_u32(&model);
    for (uint32_t i = 0; i < count && ng_read_require(&r, count <= MOST_FACES); i++) {
        ng_read_u32(&r); // its plane and side
        face f = {.first_edge = ng_read_u32(&r)};
        f.edge_count = ng_read_u16(&r);
        ng_byte_reader projection = item_at(lumps, PROJECTIONS, ng_read_u16(&r), PROJECTION_SIZE);
        ng_read_bytes(&r, 8); // its lighting
        ng_read_floats(&projection, f.rows[0], 4);
        ng_read_floats(&projection, f.rows[1], 4);
        f.texture = ng_read_u32(&projection);
        ng_read_require(&r, !projection.failed && f.edge_count <= MOST_FACE_CORNERS);
        NG_PUSH(*list, f);
    }
    NG_SORT(*list, compare_textures);
    return !r.failed && !model.failed;
}

/// It has no pixels if the map lacks it.
static ng_image read_texture(const ng_text *lumps, uint32_t index, const ng_palette_colours *palette)
{
    ng_byte_reader r = ng_byte_reader_at(lumps[TEXTURES], 0);
    ng_read_require(&r, index < ng_read_u32(&r));
    ng_read_bytes(&r, (uint64_t)4 * index);
    const uint32_t offset = ng_read_u32(&r);
    ng_image image = {0};
    ng_error unused;
    if (!r.failed && offset < lumps[TEXTURES].length) {
        const ng_text bytes = ng_text_skip(lumps[TEXTURES], offset);
        ng_read_miptex(bytes, palette, bytes.start[0] == '{', &image, &unused);
    }
    return image;
}

static bool add_corner(const ng_text *lumps, const face *f, uint32_t corner, const ng_image *image,
                       ng_asset *asset)
{
    ng_byte_reader r = item_at(lumps, FACE_EDGES, (uint64_t)f->first_edge + corner, 4);
    const int64_t edge = (int32_t)ng_read_u32(&r); // a negative one is walked backwards
    ng_byte_reader end = item_at(lumps, EDGES, (uint64_t)(edge < 0 ? 1 - 2 * edge : 2 * edge), 2);
    ng_byte_reader point = item_at(lumps, VERTICES, ng_read_u16(&end), 12);
    ng_vertex vertex = ng_white_vertex(0, 0);
    const float *p = vertex.position;
    ng_read_floats(&point, vertex.position, 3);
    for (int i = 0; i < 2 && image->pixels != NULL; i++)
        vertex.uv[i] = (p[0] * f->rows[i][0] + p[1] * f->rows[i][1] + p[2] * f->rows[i][2] + f->rows[i][3]) /
                       (float)(i == 0 ? image->width : image->height);
    NG_PUSH(asset->vertices, vertex);
    return !r.failed && !end.failed && !point.failed;
}

static bool add_face(const ng_text *lumps, const face *f, const ng_image *image, ng_asset *asset,
                     ng_error *error)
{
    const uint32_t first = (uint32_t)asset->vertices.count;
    for (uint32_t i = 0; i < f->edge_count; i++) {
        if (!add_corner(lumps, f, i, image, asset))
            return ng_model_is_damaged(error);
        if (i >= 2)
            ng_asset_add_clockwise(asset, (const uint32_t[]){first, first + i - 1, first + i});
    }
    return ng_model_check_size(asset->corners.count / 3, asset->vertices.count, error);
}

bool ng_read_bsp(const ng_model_source *source, ng_asset *asset, ng_error *error)
{
    ng_byte_reader r = ng_byte_reader_at(source->bytes, 0);
    const ng_palette_colours *palette = ng_read_u32(&r) == HAS_PALETTES ? NULL : source->palette;
    ng_text lumps[LUMP_COUNT];
    for (size_t i = 0; i < LUMP_COUNT; i++) {
        ng_byte_reader in = ng_byte_reader_at(source->bytes, ng_read_u32(&r));
        const uint32_t size = ng_read_u32(&r);
        const uint8_t *start = ng_read_bytes(&in, size);
        lumps[i] = start != NULL ? (ng_text){(const char *)start, size} : ng_text_of("");
    }
    faces list = {0};
    bool is_read = (!r.failed && read_faces(lumps, &list)) || ng_model_is_damaged(error);
    size_t pixels = 0; // many textures may be the same bytes
    for (size_t next = 0, parts = 0; next < list.count && is_read; parts++) {
        const uint32_t texture = list.items[next].texture;
        const ng_image image = read_texture(lumps, texture, palette);
        pixels += ng_image_area(&image);
        is_read = (parts < NG_MOST_ASSET_PARTS && pixels <= NG_MOST_FILE_PIXELS) ||
                  ng_fail(error, "it has more than the limit of %d textures, or they are too large",
                          NG_MOST_ASSET_PARTS);
        for (; next < list.count && list.items[next].texture == texture && is_read; next++)
            is_read = add_face(lumps, &list.items[next], &image, asset, error);
        ng_asset_end_skinned_part(asset, image);
    }
    free(list.items);
    return is_read;
}
