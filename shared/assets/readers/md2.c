// Quake 2's MD2.
#include "shared/assets/readers/models.h"

#include "shared/base/table.h"

#define VERSION 8
#define SKIN_NAME 64
#define FRAME_NAME 16
#define TRIANGLE_SIZE 12

typedef enum field {
    WIDTH,
    HEIGHT,
    FRAME_SIZE,
    SKINS,
    VERTICES,
    COORDINATES,
    TRIANGLES,
    COMMANDS,
    FRAMES,
    SKINS_AT,
    COORDINATES_AT,
    TRIANGLES_AT,
    FRAMES_AT,
    FIELD_COUNT,
} field;

typedef struct reader {
    ng_text bytes;
    uint32_t header[FIELD_COUNT];
    float frame[6];
    const uint8_t *pose;
    ng_table made; // the number of the asset's vertex, from 1, for each pair of indices
} reader;

/// UINT32_MAX if an index is wrong.
static uint32_t add_vertex(reader *m, ng_asset *asset, uint16_t position, uint16_t coordinate)
{
    uint32_t *number = ng_table_put(&m->made, (uint64_t)position << 16 | coordinate);
    ng_byte_reader r = ng_byte_reader_at(m->bytes, m->header[COORDINATES_AT] + (uint64_t)4 * coordinate);
    const float s = (int16_t)ng_read_u16(&r);
    const float t = (int16_t)ng_read_u16(&r);
    if (*number == 0 && !r.failed && position < m->header[VERTICES] && coordinate < m->header[COORDINATES]) {
        ng_vertex vertex =
            ng_white_vertex((s + 0.5F) / (float)m->header[WIDTH], (t + 0.5F) / (float)m->header[HEIGHT]);
        ng_vertex_unpack(&vertex, m->pose + (size_t)4 * position, m->frame);
        NG_PUSH(asset->vertices, vertex);
        *number = (uint32_t)asset->vertices.count;
    }
    return *number - 1;
}

static bool add_triangles(reader *m, ng_asset *asset)
{
    ng_byte_reader r = ng_byte_reader_at(m->bytes, m->header[TRIANGLES_AT]);
    for (uint32_t left = m->header[TRIANGLES]; left > 0 && ng_read_has(&r, left, TRIANGLE_SIZE); left--) {
        uint32_t corners[3];
        for (int i = 0; i < 3; i++)
            corners[i] = ng_read_u16(&r);
        for (int i = 0; i < 3; i++)
            corners[i] = add_vertex(m, asset, (uint16_t)corners[i], ng_read_u16(&r));
        ng_asset_add_clockwise(asset, corners);
    }
    return !r.failed;
}

bool ng_read_md2(const ng_model_source *source, ng_asset *asset, ng_error *error)
{
    reader m = {source->bytes, .made = NG_TABLE_OF(uint32_t)};
    const uint32_t *h = m.header;
    ng_byte_reader r = ng_byte_reader_at(source->bytes, 4);
    ng_read_require(&r, ng_read_u32(&r) == VERSION);
    for (size_t i = 0; i < FIELD_COUNT; i++)
        m.header[i] = ng_read_u32(&r);
    if (r.failed || h[FRAMES] == 0 || h[WIDTH] == 0 || h[HEIGHT] == 0)
        return ng_model_is_damaged(error);
    if (!ng_model_check_size(h[TRIANGLES], 0, error))
        return false;
    r = ng_byte_reader_at(source->bytes, h[FRAMES_AT] + (uint64_t)h[FRAME_SIZE] *
                                                            (source->frame < h[FRAMES] ? source->frame : 0));
    ng_read_floats(&r, m.frame, NG_COUNT(m.frame));
    ng_read_bytes(&r, FRAME_NAME);
    m.pose = ng_read_bytes(&r, (uint64_t)4 * h[VERTICES]);
    const bool is_read = m.pose != NULL && add_triangles(&m, asset);
    ng_table_free(&m.made);
    if (!is_read)
        return ng_model_is_damaged(error);
    r = ng_byte_reader_at(source->bytes,
                          h[SKINS_AT] + (uint64_t)SKIN_NAME * (source->skin < h[SKINS] ? source->skin : 0));
    const ng_text skin = h[SKINS] > 0 ? ng_read_name(&r, SKIN_NAME) : ng_text_of("");
    ng_asset_end_skinned_part(asset, source->find_skin(source->context, skin));
    return true;
}
