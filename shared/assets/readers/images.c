#include "shared/assets/readers/images.h"

#include <limits.h>
#include <stb_image.h>

#define HOLE 255
#define WAL_NAME 32
#define PCX_HEADER 128
#define PCX_RUN 0xC0U
#define JPEG_HUFFMAN_TABLES 0xC4
#define JPEG_FIRST_RESTART 0xD0
#define JPEG_END 0xD9
#define JPEG_MOST_CODES 256
#define TGA_HEADER 18
#define TGA_LONGEST_RUN 128

ng_palette_colours ng_grey_palette(void)
{
    ng_palette_colours palette;
    for (int i = 0; i < 256; i++)
        memset(palette.colours[i], 12 * (i >= 128 && i < 224 ? 15 - i % 16 : i % 16), 3);
    return palette;
}

bool ng_palette_colours_read(ng_text bytes, ng_palette_colours *palette)
{
    if (bytes.length >= sizeof(*palette))
        memcpy(palette, bytes.start + bytes.length - sizeof(*palette), sizeof(*palette));
    return bytes.length >= sizeof(*palette);
}

static bool check_size(uint64_t width, uint64_t height, ng_error *error)
{
    if (width == 0 || height == 0)
        return ng_fail(error, "it is cut short, or its picture has no pixels");
    return (width <= NG_LONGEST_FILE_SIDE && height <= NG_LONGEST_FILE_SIDE &&
            width * height <= NG_MOST_FILE_PIXELS) ||
           ng_fail(error, "its picture is %llu by %llu, and the limit is %u pixels, with %d on a side",
                   (unsigned long long)width, (unsigned long long)height, NG_MOST_FILE_PIXELS,
                   NG_LONGEST_FILE_SIDE);
}

bool ng_read_indexed_image(ng_byte_reader *r, uint32_t width, uint32_t height,
                           const ng_palette_colours *palette, bool is_masked, ng_image *image,
                           ng_error *error)
{
    *image = (ng_image){0};
    if (!check_size(width, height, error))
        return false;
    const uint8_t *indices = ng_read_bytes(r, (uint64_t)width * height);
    if (indices == NULL)
        return ng_fail(error, "its picture is cut short");
    *image = ng_image_make(width, height, is_masked ? NG_ALPHA_MASKED : NG_ALPHA_OPAQUE);
    for (size_t i = 0; i < ng_image_area(image); i++) {
        memcpy(image->pixels + 4 * i, palette->colours[indices[i]], 3);
        image->pixels[4 * i + 3] = is_masked && indices[i] == HOLE ? 0 : UINT8_MAX;
    }
    return true;
}

/// Both formats start with a name, two sides and the offset of the largest level.
static bool read_mipmapped(ng_text bytes, size_t name_size, const ng_palette_colours *palette, bool is_masked,
                           ng_image *image, ng_error *error)
{
    ng_byte_reader r = ng_byte_reader_at(bytes, name_size);
    const uint32_t width = ng_read_u32(&r);
    const uint32_t height = ng_read_u32(&r);
    const uint32_t offset = ng_read_u32(&r);
    *image = (ng_image){0};
    if (!check_size(width, height, error))
        return false;
    if (offset == 0)
        return ng_fail(error, "it has no pixels of its own");
    ng_palette_colours own = {{{0}}};
    if (palette == NULL) { // it follows the four levels
        r = ng_byte_reader_at(bytes, offset + (uint64_t)width * height * 85 / 64);
        const size_t size = (size_t)ng_min(3 * ng_read_u16(&r), sizeof(own));
        const uint8_t *colours = ng_read_bytes(&r, size);
        if (colours == NULL)
            return ng_fail(error, "its palette is cut short");
        memcpy(&own, colours, size);
    }
    r = ng_byte_reader_at(bytes, offset);
    return ng_read_indexed_image(&r, width, height, palette != NULL ? palette : &own, is_masked, image,
                                 error);
}

bool ng_read_miptex(ng_text bytes, const ng_palette_colours *palette, bool is_masked, ng_image *image,
                    ng_error *error)
{
    return read_mipmapped(bytes, NG_MIPTEX_NAME, palette, is_masked, image, error);
}

bool ng_read_wal(ng_text bytes, const ng_palette_colours *palette, ng_image *image, ng_error *error)
{
    return read_mipmapped(bytes, WAL_NAME, palette, false, image, error);
}

/// Rows may be padded to `stride`.
static ng_buffer expand_runs(ng_byte_reader *r, uint32_t width, uint32_t height, uint32_t stride)
{
    ng_buffer indices = {0};
    for (uint64_t at = 0; at < (uint64_t)stride * height && !r->failed;) {
        const uint32_t first = ng_read_unsigned(r, 1);
        const char index = (char)(first >= PCX_RUN ? ng_read_unsigned(r, 1) : first);
        for (uint32_t left = first >= PCX_RUN ? first - PCX_RUN : 1; left > 0 && !r->failed; left--)
            if (at++ % stride < width)
                NG_PUSH(indices, index);
    }
    return indices;
}

bool ng_read_pcx(ng_text bytes, ng_image *image, ng_error *error)
{
    ng_byte_reader r = ng_byte_reader_at(bytes, 0);
    const uint32_t kind = ng_read_u32(&r);
    uint32_t corners[4];
    for (int i = 0; i < 4; i++)
        corners[i] = ng_read_u16(&r);
    r = ng_byte_reader_at(bytes, 65);
    const uint32_t planes = ng_read_unsigned(&r, 1);
    const uint32_t stride = ng_read_u16(&r);
    const uint32_t width = corners[2] - corners[0] + 1;
    const uint32_t height = corners[3] - corners[1] + 1;
    ng_palette_colours palette;
    *image = (ng_image){0};
    if ((kind & 0xFFFF00FFU) != 0x0801000AU || planes != 1 || !ng_palette_colours_read(bytes, &palette) ||
        stride < width || stride > width + 4)
        return ng_fail(error, "it is no PCX of 256 colours");
    if (!check_size(width, height, error))
        return false;
    r = ng_byte_reader_at(bytes, PCX_HEADER);
    const ng_buffer indices = expand_runs(&r, width, height, stride);
    r = ng_byte_reader_at(ng_buffer_text(&indices), 0);
    const bool is_read = ng_read_indexed_image(&r, width, height, &palette, false, image, error);
    free(indices.items);
    return is_read;
}

/// The library would take the missing pixels for black.
static bool is_short_tga(ng_text bytes, uint64_t area)
{
    if (bytes.length < TGA_HEADER || ng_bytes_start_with(bytes, "\x89PNG") ||
        ng_bytes_start_with(bytes, "\xFF\xD8"))
        return false;
    const uint8_t *header = (const uint8_t *)bytes.start;
    const uint64_t pixel_size = (header[16] + 7U) / 8;
    const bool has_runs = header[2] >= 8;
    return bytes.length - TGA_HEADER < (has_runs ? area / TGA_LONGEST_RUN : area) * pixel_size;
}

/// The reader is at the length of a JPEG's segment of Huffman tables.
static bool huffman_tables_fit(ng_byte_reader r, uint64_t end)
{
    for (ng_read_bytes(&r, 2); r.at < end && !r.failed;) {
        uint32_t codes = 0;
        ng_read_bytes(&r, 1); // which table it is
        for (int length = 0; length < 16; length++)
            codes += ng_read_unsigned(&r, 1);
        ng_read_require(&r, codes <= JPEG_MOST_CODES);
        ng_read_bytes(&r, codes);
    }
    return !r.failed;
}

/// Before version 2.28, the library writes past the end of a Huffman table that has too many codes.
static bool is_unsafe_jpeg(ng_text bytes)
{
    const uint8_t *data = (const uint8_t *)bytes.start;
    const bool is_jpeg = bytes.length > 0 && data[0] == 0xFF;
    for (size_t at = 0; is_jpeg && at + 3 < bytes.length; at++) {
        const uint8_t marker = data[at] == 0xFF ? data[at + 1] : 0;
        if (marker == JPEG_END)
            return false;
        if (marker == 0 || marker == 0xFF || (marker >= JPEG_FIRST_RESTART && marker < JPEG_END))
            continue; // no segment follows these
        const size_t end = at + 2 + ((size_t)data[at + 2] << 8 | data[at + 3]);
        if (marker == JPEG_HUFFMAN_TABLES && !huffman_tables_fit(ng_byte_reader_at(bytes, at + 2), end))
            return true;
        at = end - 1;
    }
    return false;
}

/// Some tools save a picture that has no use for alpha with all of it zero.
static ng_alpha_mode alpha_mode_of(const ng_image *image)
{
    bool has_holes = false;
    bool has_alpha = false;
    for (size_t i = 0; i < ng_image_area(image); i++) {
        has_holes = has_holes || image->pixels[4 * i + 3] < 128;
        has_alpha = has_alpha || image->pixels[4 * i + 3] > 0;
    }
    return has_holes && has_alpha ? NG_ALPHA_MASKED : NG_ALPHA_OPAQUE;
}

bool ng_read_picture(ng_text bytes, ng_image *image, ng_error *error)
{
    const stbi_uc *data = (const stbi_uc *)bytes.start;
    int width = 0;
    int height = 0;
    *image = (ng_image){0};
    if (is_unsafe_jpeg(bytes))
        return ng_fail(error, "its picture is cut short or damaged");
    if (bytes.length > INT_MAX || !stbi_info_from_memory(data, (int)bytes.length, &width, &height, NULL))
        return ng_fail(error, "it is no PNG, TGA or JPEG, or is far too large");
    if (!check_size((uint64_t)width, (uint64_t)height, error))
        return false;
    int channels = 0;
    stbi_uc *pixels = is_short_tga(bytes, (uint64_t)width * (uint64_t)height)
                          ? NULL
                          : stbi_load_from_memory(data, (int)bytes.length, &width, &height, &channels, 4);
    if (pixels == NULL)
        return ng_fail(error, "its picture is cut short or damaged");
    *image = ng_image_make((uint32_t)width, (uint32_t)height, NG_ALPHA_OPAQUE);
    memcpy(image->pixels, pixels, 4 * ng_image_area(image));
    stbi_image_free(pixels);
    image->alpha_mode = alpha_mode_of(image);
    return true;
}
