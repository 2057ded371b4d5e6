// Quake's and Half-Life's sprites. Of a group of frames, the first is taken.
#include "shared/assets/readers/models.h"

#define QUAKE_VERSION 1
#define HALF_LIFE_VERSION 2

/// Half-Life's ways of drawing one.
enum {
    DRAWN_OPAQUE,
    DRAWN_ADDED,
    DRAWN_BY_INDEX,
    DRAWN_MASKED,
};

typedef struct frame {
    float left, top;
    uint32_t width, height;
    uint64_t pixels_at;
} frame;

static frame pass_frame(ng_byte_reader *r)
{
    const bool is_group = ng_read_u32(r) != 0;
    const uint32_t members = is_group ? ng_read_u32(r) : 1;
    ng_read_bytes(r, is_group ? (uint64_t)4 * members : 0);
    frame first = {0};
    for (uint32_t i = 0; i < members && !r->failed; i++) {
        frame f = {.left = (float)(int32_t)ng_read_u32(r)};
        f.top = (float)(int32_t)ng_read_u32(r);
        f.width = ng_read_u32(r);
        f.height = ng_read_u32(r);
        f.pixels_at = r->at;
        ng_read_bytes(r, (uint64_t)f.width * f.height);
        first = i == 0 ? f : first;
    }
    return first;
}

/// What the game adds to the scene shows as far as it is bright.
static void fade_by_brightness(ng_image *image)
{
    image->alpha_mode = NG_ALPHA_BLENDED;
    for (uint8_t *pixel = image->pixels; pixel < image->pixels + 4 * ng_image_area(image); pixel += 4)
        pixel[3] = (uint8_t)ng_max(pixel[0], ng_max(pixel[1], pixel[2]));
}

/// Seen from +X, right is +Y.
static void add_quad(ng_asset *asset, const frame *f)
{
    for (int i = 0; i < 4; i++) {
        ng_vertex vertex = ng_white_vertex((float)(i == 1 || i == 2), (float)(i >= 2));
        vertex.position[1] = f->left + vertex.uv[0] * (float)f->width;
        vertex.position[2] = f->top - vertex.uv[1] * (float)f->height;
        NG_PUSH(asset->vertices, vertex);
    }
    ng_asset_add_clockwise(asset, (const uint32_t[]){0, 1, 2});
    ng_asset_add_clockwise(asset, (const uint32_t[]){0, 2, 3});
}

bool ng_read_sprite(const ng_model_source *source, ng_asset *asset, ng_error *error)
{
    ng_byte_reader r = ng_byte_reader_at(source->bytes, 4);
    const uint32_t version = ng_read_u32(&r);
    ng_read_u32(&r); // how it faces
    const uint32_t drawn = version == HALF_LIFE_VERSION ? ng_read_u32(&r) : DRAWN_MASKED;
    ng_read_bytes(&r, 12); // its radius and its largest sides
    const uint32_t frames = ng_read_u32(&r);
    ng_read_bytes(&r, 8);
    ng_palette_colours palette = *source->palette;
    const size_t palette_size = version == HALF_LIFE_VERSION ? (size_t)3 * ng_read_u16(&r) : 0;
    const uint8_t *colours = ng_read_bytes(&r, palette_size);
    if (colours != NULL)
        memcpy(&palette, colours, (size_t)ng_min((double)palette_size, sizeof(palette)));
    frame f = {0};
    for (uint32_t i = 0; i <= (source->frame < frames ? source->frame : 0) && !r.failed; i++)
        f = pass_frame(&r);
    if (r.failed || frames == 0 || (version != QUAKE_VERSION && version != HALF_LIFE_VERSION))
        return ng_model_is_damaged(error);
    ng_image image;
    r = ng_byte_reader_at(source->bytes, f.pixels_at);
    if (!ng_read_indexed_image(&r, f.width, f.height, &palette, drawn == DRAWN_MASKED, &image, error))
        return false;
    if (drawn == DRAWN_ADDED || drawn == DRAWN_BY_INDEX)
        fade_by_brightness(&image);
    add_quad(asset, &f);
    ng_asset_end_skinned_part(asset, image);
    asset->style = NG_MODEL_SPRITE;
    return true;
}
