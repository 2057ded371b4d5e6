#include "shared/assets/form/asset_codec.h"

#include "shared/assets/form/byte_reader.h"
#include "shared/base/table.h"

#include <zlib.h>

#define VERSION 2
#define COMPRESSION 3
#define MOST_COLOURS 256
#define VERTEX_SIZE 24
#define INFLUENCES_SIZE 16
#define LARGEST_PLAIN ((size_t)64 << 20)
#define BEST_RATIO 1040 // that deflate can reach

static void put(ng_bytes *out, size_t value, unsigned size)
{
    const uint8_t bytes[] = {(uint8_t)value, (uint8_t)(value >> 8), (uint8_t)(value >> 16),
                             (uint8_t)(value >> 24)};
    ng_bytes_append(out, bytes, size);
}

static void put_floats(ng_bytes *out, const float *values, size_t count)
{
    for (size_t i = 0; i < count; i++) {
        uint32_t bits;
        memcpy(&bits, &values[i], sizeof(bits));
        put(out, bits, 4);
    }
}

/// False, with nothing written, if the image has too many colours.
static bool write_indexed(ng_bytes *out, const ng_image *image)
{
    ng_table numbers = NG_TABLE_OF(uint32_t); // of the colours, from 1
    uint8_t palette[MOST_COLOURS + 1][4];
    uint8_t *indices = ng_alloc(ng_image_area(image), 1);
    for (size_t i = 0; i < ng_image_area(image) && numbers.count <= MOST_COLOURS; i++) {
        uint32_t colour;
        memcpy(&colour, image->pixels + 4 * i, 4);
        uint32_t *number = ng_table_put(&numbers, colour);
        *number = *number != 0 ? *number : (uint32_t)numbers.count;
        memcpy(palette[*number - 1], &colour, 4);
        indices[i] = (uint8_t)(*number - 1);
    }
    const bool fits = numbers.count <= MOST_COLOURS;
    if (fits) {
        put(out, numbers.count, 2);
        ng_bytes_append(out, palette, 4 * numbers.count);
        ng_bytes_append(out, indices, ng_image_area(image));
    }
    free(indices);
    ng_table_free(&numbers);
    return fits;
}

static void write_image(ng_bytes *out, const ng_image *image)
{
    const uint32_t sides[] = {image->width, image->height, image->full_width, image->full_height};
    for (size_t i = 0; i < NG_COUNT(sides); i++)
        put(out, sides[i], 2);
    put(out, image->alpha_mode, 1);
    if (write_indexed(out, image))
        return;
    put(out, 0, 2);
    const size_t size = 4 * ng_image_area(image);
    NG_RESERVE(*out, out->count + size);
    for (size_t i = 0; i < size; i++)
        out->items[out->count++] = (uint8_t)(image->pixels[i] - (i >= 4 ? image->pixels[i - 4] : 0));
}

static void write_skin(ng_bytes *out, const ng_asset *asset)
{
    put(out, asset->bone_count, 2);
    NG_EACH (const ng_influences, influences, asset->influences) {
        for (size_t i = 0; i < NG_MOST_INFLUENCES; i++) {
            put(out, influences->bones[i], 2);
            put(out, influences->weights[i], 2);
        }
    }
}

ng_bytes ng_asset_write(const ng_asset *asset)
{
    ng_bytes out = {0};
    put(&out, VERSION, 1);
    put(&out, asset->style, 1);
    put(&out, asset->images.count, 2);
    NG_EACH (const ng_image, image, asset->images)
        write_image(&out, image);
    put(&out, asset->parts.count, 2);
    NG_EACH (const ng_model_part, part, asset->parts) {
        put(&out, part->corner_count, 4);
        put(&out, part->image, 2);
        put(&out, part->alpha_mode, 1);
        put(&out, part->is_two_sided, 1);
    }
    put(&out, asset->vertices.count, 4);
    NG_EACH (const ng_vertex, vertex, asset->vertices) {
        put_floats(&out, vertex->position, 3);
        put_floats(&out, vertex->uv, 2);
        ng_bytes_append(&out, vertex->colour, 4);
    }
    put(&out, asset->corners.count, 4);
    NG_EACH (const uint32_t, corner, asset->corners)
        put(&out, *corner, 4);
    write_skin(&out, asset);
    put(&out, asset->text.count, 4);
    ng_bytes_append(&out, ng_buffer_text(&asset->text).start, asset->text.count);
    return out;
}

static uint32_t read_below(ng_byte_reader *r, unsigned size, size_t limit)
{
    const uint32_t value = ng_read_unsigned(r, size);
    return ng_read_require(r, value < limit) ? value : 0;
}

static void read_pixels(ng_byte_reader *r, ng_image *image)
{
    const size_t area = ng_image_area(image);
    const uint32_t colours = read_below(r, 2, MOST_COLOURS + 1);
    const uint8_t *palette = ng_read_bytes(r, (uint64_t)4 * colours);
    const uint8_t *data = ng_read_bytes(r, colours > 0 ? area : 4 * area);
    if (r->failed)
        return;
    image->pixels = ng_alloc(area, 4);
    for (size_t i = 0; colours == 0 && i < 4 * area; i++)
        image->pixels[i] = (uint8_t)(data[i] + (i >= 4 ? image->pixels[i - 4] : 0));
    for (size_t i = 0; colours > 0 && i < area && ng_read_require(r, data[i] < colours); i++)
        memcpy(image->pixels + 4 * i, palette + (size_t)4 * data[i], 4);
}

static void read_images(ng_byte_reader *r, ng_asset *asset)
{
    size_t pixels = 0;
    for (uint32_t left = read_below(r, 2, NG_MOST_ASSET_PARTS + 1); left > 0 && !r->failed; left--) {
        ng_image image = {.width = read_below(r, 2, NG_LARGEST_IMAGE_SIDE + 1)};
        image.height = read_below(r, 2, NG_LARGEST_IMAGE_SIDE + 1);
        image.full_width = ng_read_u16(r);
        image.full_height = ng_read_u16(r);
        image.alpha_mode = read_below(r, 1, NG_ALPHA_MODE_COUNT);
        pixels += ng_image_area(&image);
        ng_read_require(r, ng_image_area(&image) > 0 && pixels <= NG_MOST_ASSET_PIXELS &&
                               image.full_width > 0 && image.full_height > 0);
        read_pixels(r, &image);
        NG_PUSH(asset->images, image);
    }
}

static void read_triangles(ng_byte_reader *r, ng_asset *asset)
{
    for (uint32_t left = read_below(r, 2, NG_MOST_ASSET_PARTS + 1); left > 0 && !r->failed; left--) {
        ng_model_part part = {.corner_count = ng_read_u32(r)};
        part.image = ng_read_u16(r);
        part.alpha_mode = read_below(r, 1, NG_ALPHA_MODE_COUNT);
        part.is_two_sided = read_below(r, 1, 2);
        NG_PUSH(asset->parts, part);
    }
    const size_t most = (size_t)3 * NG_MOST_ASSET_TRIANGLES + 3;
    for (uint32_t left = read_below(r, 4, most); left > 0 && ng_read_has(r, left, VERTEX_SIZE); left--) {
        ng_vertex vertex;
        ng_read_floats(r, vertex.position, 3);
        ng_read_floats(r, vertex.uv, 2);
        for (int i = 0; i < 4; i++)
            vertex.colour[i] = (uint8_t)ng_read_unsigned(r, 1);
        NG_PUSH(asset->vertices, vertex);
    }
    for (uint32_t left = read_below(r, 4, most); left > 0 && ng_read_has(r, left, 4); left--)
        NG_PUSH(asset->corners, ng_read_u32(r));
}

static void read_skin(ng_byte_reader *r, ng_asset *asset)
{
    asset->bone_count = ng_read_u16(r);
    for (size_t left = asset->bone_count > 0 ? asset->vertices.count : 0;
         left > 0 && ng_read_has(r, left, INFLUENCES_SIZE); left--) {
        ng_influences influences;
        for (size_t i = 0; i < NG_MOST_INFLUENCES; i++) {
            influences.bones[i] = ng_read_u16(r);
            influences.weights[i] = ng_read_u16(r);
        }
        NG_PUSH(asset->influences, influences);
    }
}

bool ng_asset_read(ng_text bytes, ng_asset *asset)
{
    ng_byte_reader r = ng_byte_reader_at(bytes, 0);
    ng_read_require(&r, ng_read_unsigned(&r, 1) == VERSION);
    *asset = (ng_asset){.style = read_below(&r, 1, NG_MODEL_STYLE_COUNT)};
    read_images(&r, asset);
    read_triangles(&r, asset);
    read_skin(&r, asset);
    const uint32_t length = read_below(&r, 4, NG_LONGEST_ASSET_TEXT + 1);
    const uint8_t *text = ng_read_bytes(&r, length);
    if (text != NULL)
        ng_buffer_add(&asset->text, (ng_text){(const char *)text, length});
    ng_error unused;
    const bool is_sound = !r.failed && r.at == bytes.length && ng_asset_check(asset, &unused);
    if (!is_sound)
        ng_asset_free(asset);
    return is_sound;
}

ng_bytes ng_asset_encode(const ng_asset *asset)
{
    const ng_bytes plain = ng_asset_write(asset);
    ng_bytes packed = {0};
    put(&packed, plain.count, 4);
    uLongf size = compressBound(plain.count);
    NG_RESERVE(packed, packed.count + size);
    compress2(packed.items + packed.count, &size, plain.items, plain.count, COMPRESSION);
    packed.count += size;
    free(plain.items);
    return packed;
}

bool ng_asset_decode(ng_text bytes, ng_asset *asset)
{
    ng_byte_reader r = ng_byte_reader_at(bytes, 0);
    uLongf size = read_below(&r, 4, LARGEST_PLAIN + 1);
    *asset = (ng_asset){0};
    if (r.failed || size / BEST_RATIO > bytes.length)
        return false;
    uint8_t *plain = ng_alloc(size + 1, 1);
    const bool is_read =
        uncompress(plain, &size, (const uint8_t *)bytes.start + r.at, bytes.length - r.at) == Z_OK &&
        ng_asset_read((ng_text){(const char *)plain, size}, asset);
    free(plain);
    return is_read;
}
