// Quake's MDL. Of a group of skins or of poses, which the game animates, the first is taken.
#include "shared/assets/readers/models.h"

#define VERSION 6
#define COUNTS_AT 48
#define HEADER_SIZE 84
#define HAS_HOLES (1U << 14)
#define COORDINATE_SIZE 12
#define TRIANGLE_SIZE 16
#define POSE_HEADER 24

typedef struct header {
    float frame[6];
    uint32_t skins, width, height, vertices, triangles, frames, flags;
} header;

static header read_header(ng_byte_reader *r)
{
    header h;
    ng_read_require(r, ng_read_u32(r) == VERSION);
    ng_read_floats(r, h.frame, NG_COUNT(h.frame));
    ng_read_bytes(r, COUNTS_AT - r->at);
    uint32_t unused;
    uint32_t *const fields[] = {&h.skins,     &h.width,  &h.height, &h.vertices,
                                &h.triangles, &h.frames, &unused,   &h.flags};
    for (size_t i = 0; i < NG_COUNT(fields); i++)
        *fields[i] = ng_read_u32(r);
    ng_read_bytes(r, HEADER_SIZE - r->at);
    return h;
}

/// Passes `count` items, each of which may be a group, and returns where the wanted one starts. A group has
/// `extra` bytes and then a time for each member, before the members.
static uint64_t pass_items(ng_byte_reader *r, uint32_t count, uint32_t wanted, uint64_t size, uint64_t extra)
{
    uint64_t start = 0;
    for (uint32_t i = 0; i < count && !r->failed; i++) {
        const bool is_group = ng_read_u32(r) != 0;
        const uint32_t members = is_group ? ng_read_u32(r) : 1;
        ng_read_bytes(r, is_group ? extra + (uint64_t)4 * members : 0);
        start = i == wanted ? r->at : start;
        if (ng_read_require(r, members > 0) && ng_read_has(r, members, size))
            ng_read_bytes(r, members * size);
    }
    return start;
}

/// Each vertex comes twice: the second is for the back of the skin, where one on the seam is half a skin
/// along.
static void add_vertices(ng_asset *asset, const header *h, ng_byte_reader coordinates, const uint8_t *pose)
{
    for (size_t i = 0; i < h->vertices; i++) {
        const bool is_on_seam = ng_read_u32(&coordinates) != 0;
        const float s = (float)(int32_t)ng_read_u32(&coordinates);
        const float t = (float)(int32_t)ng_read_u32(&coordinates);
        ng_vertex vertex = ng_white_vertex((s + 0.5F) / (float)h->width, (t + 0.5F) / (float)h->height);
        ng_vertex_unpack(&vertex, pose + 4 * i, h->frame);
        NG_PUSH(asset->vertices, vertex);
        vertex.uv[0] += is_on_seam ? floorf((float)h->width / 2) / (float)h->width : 0;
        NG_PUSH(asset->vertices, vertex);
    }
}

static bool add_triangles(ng_asset *asset, const header *h, ng_byte_reader r)
{
    for (uint32_t i = 0; i < h->triangles; i++) {
        const bool is_back = ng_read_u32(&r) == 0;
        uint32_t corners[3];
        for (int j = 0; j < 3; j++) {
            const uint32_t vertex = ng_read_u32(&r);
            if (vertex >= h->vertices)
                return false;
            const ng_vertex *pair = &asset->vertices.items[(size_t)2 * vertex];
            corners[j] = 2 * vertex + (is_back && pair[0].uv[0] != pair[1].uv[0]);
        }
        ng_asset_add_clockwise(asset, corners);
    }
    return true;
}

bool ng_read_mdl(const ng_model_source *source, ng_asset *asset, ng_error *error)
{
    ng_byte_reader r = ng_byte_reader_at(source->bytes, 4);
    const header h = read_header(&r);
    if (r.failed || h.skins == 0 || h.frames == 0 || h.vertices == 0)
        return ng_model_is_damaged(error);
    if (!ng_model_check_size(h.triangles, (uint64_t)2 * h.vertices, error))
        return false;
    const uint64_t skin_at =
        pass_items(&r, h.skins, source->skin < h.skins ? source->skin : 0, (uint64_t)h.width * h.height, 0);
    const ng_byte_reader coordinates = r;
    ng_read_bytes(&r, (uint64_t)h.vertices * COORDINATE_SIZE);
    const ng_byte_reader triangles = r;
    ng_read_bytes(&r, (uint64_t)h.triangles * TRIANGLE_SIZE);
    const uint32_t frame = source->frame < h.frames ? source->frame : 0;
    const uint64_t pose_at = pass_items(&r, frame + 1, frame, POSE_HEADER + (uint64_t)4 * h.vertices, 8);
    if (r.failed)
        return ng_model_is_damaged(error);
    ng_image skin;
    r = ng_byte_reader_at(source->bytes, skin_at);
    if (!ng_read_indexed_image(&r, h.width, h.height, source->palette, (h.flags & HAS_HOLES) != 0, &skin,
                               error))
        return false;
    add_vertices(asset, &h, coordinates, (const uint8_t *)source->bytes.start + pose_at + POSE_HEADER);
    const bool is_sound = add_triangles(asset, &h, triangles);
    ng_asset_end_skinned_part(asset, skin);
    asset->style = NG_MODEL_PITCHES_UP;
    return is_sound || ng_model_is_damaged(error);
}
