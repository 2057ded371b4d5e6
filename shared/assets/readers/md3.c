// Quake 3's MD3.
#include "shared/assets/readers/models.h"

#define VERSION 15
#define NAME_SIZE 64
#define SURFACE_COUNT_AT 84
#define SURFACES_AT 100
#define SURFACE_FIELDS_AT 72
#define SHADER_SIZE 68
#define STEPS_PER_UNIT 64.0F

typedef enum surface_field {
    FRAMES,
    SHADERS,
    VERTICES,
    TRIANGLES,
    TRIANGLES_AT,
    SHADERS_AT,
    COORDINATES_AT,
    VERTICES_AT,
    NEXT_AT,
    FIELD_COUNT,
} surface_field;

/// `bytes` start at the surface, as its offsets do.
static bool add_vertices(ng_asset *asset, ng_text bytes, const uint32_t *h, uint32_t frame)
{
    ng_byte_reader coordinates = ng_byte_reader_at(bytes, h[COORDINATES_AT]);
    ng_byte_reader positions = ng_byte_reader_at(bytes, h[VERTICES_AT] + (uint64_t)8 * h[VERTICES] * frame);
    for (uint32_t left = h[VERTICES]; left > 0 && ng_read_has(&positions, left, 8); left--) {
        ng_vertex vertex = ng_white_vertex(0, 0);
        ng_read_floats(&coordinates, vertex.uv, 2);
        for (int axis = 0; axis < 3; axis++)
            vertex.position[axis] = (float)(int16_t)ng_read_u16(&positions) / STEPS_PER_UNIT;
        ng_read_u16(&positions); // its normal
        NG_PUSH(asset->vertices, vertex);
    }
    return !coordinates.failed && !positions.failed;
}

static bool add_triangles(ng_asset *asset, ng_text bytes, const uint32_t *h)
{
    ng_byte_reader r = ng_byte_reader_at(bytes, h[TRIANGLES_AT]);
    for (uint32_t left = h[TRIANGLES]; left > 0 && !r.failed; left--) {
        uint32_t corners[3];
        for (int i = 0; i < 3; i++) {
            const uint32_t index = ng_read_u32(&r);
            ng_read_require(&r, index < h[VERTICES]);
            corners[i] = (uint32_t)asset->vertices.count - h[VERTICES] + index;
        }
        ng_asset_add_clockwise(asset, corners);
    }
    return !r.failed;
}

/// Moves `*at` on to the next.
static bool add_surface(const ng_model_source *source, uint64_t *at, ng_asset *asset, ng_error *error)
{
    ng_byte_reader r = ng_byte_reader_at(source->bytes, *at + SURFACE_FIELDS_AT);
    uint32_t h[FIELD_COUNT];
    for (size_t i = 0; i < FIELD_COUNT; i++)
        h[i] = ng_read_u32(&r);
    if (r.failed || h[FRAMES] == 0)
        return ng_model_is_damaged(error);
    if (!ng_model_check_size(asset->corners.count / 3 + h[TRIANGLES], asset->vertices.count + h[VERTICES],
                             error))
        return false;
    const ng_text bytes = ng_text_skip(source->bytes, (size_t)*at);
    if (!add_vertices(asset, bytes, h, source->frame < h[FRAMES] ? source->frame : 0) ||
        !add_triangles(asset, bytes, h))
        return ng_model_is_damaged(error);
    r = ng_byte_reader_at(bytes, h[SHADERS_AT] +
                                     (uint64_t)SHADER_SIZE * (source->skin < h[SHADERS] ? source->skin : 0));
    const ng_text shader = h[SHADERS] > 0 ? ng_read_name(&r, NAME_SIZE) : ng_text_of("");
    ng_asset_end_skinned_part(asset, source->find_skin(source->context, shader));
    *at += h[NEXT_AT];
    return true;
}

bool ng_read_md3(const ng_model_source *source, ng_asset *asset, ng_error *error)
{
    ng_byte_reader r = ng_byte_reader_at(source->bytes, 4);
    ng_read_require(&r, ng_read_u32(&r) == VERSION);
    ng_read_bytes(&r, SURFACE_COUNT_AT - r.at);
    const uint32_t surfaces = ng_read_u32(&r);
    ng_read_bytes(&r, SURFACES_AT - r.at);
    uint64_t at = ng_read_u32(&r);
    if (r.failed)
        return ng_model_is_damaged(error);
    if (surfaces > NG_MOST_ASSET_PARTS)
        return ng_fail(error, "it has more than the limit of %d surfaces", NG_MOST_ASSET_PARTS);
    for (uint32_t i = 0; i < surfaces; i++)
        if (!add_surface(source, &at, asset, error))
            return false;
    return true;
}
