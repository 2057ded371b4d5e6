#include "tests/assets/samples.h"

#include "tests/support/damage.h"

#include <sodium.h>
#include <stb_image_write.h>
#include <zlib.h>

#define PUT(bytes, size, ...) \
    put_numbers(bytes, size, (const int64_t[]){__VA_ARGS__}, NG_COUNT(((const int64_t[]){__VA_ARGS__})))
#define PUT_FLOATS(bytes, ...) \
    ng_bytes_append(bytes, (const float[]){__VA_ARGS__}, sizeof((const float[]){__VA_ARGS__}))

static void put_numbers(ng_bytes *bytes, size_t size, const int64_t *numbers, size_t count)
{
    for (size_t i = 0; i < count * size; i++)
        NG_PUSH(*bytes, (uint8_t)((uint64_t)numbers[i / size] >> 8 * (i % size)));
}

static void put_name(ng_bytes *bytes, const char *name, size_t size)
{
    for (size_t i = 0; i < size; i++)
        NG_PUSH(*bytes, i < strlen(name) ? (uint8_t)name[i] : 0);
}

static void put_indices(ng_bytes *bytes, size_t first, size_t count)
{
    for (size_t i = 0; i < count; i++)
        NG_PUSH(*bytes, (uint8_t)(first + i));
}

static void put_and_free(ng_bytes *bytes, ng_bytes more)
{
    ng_bytes_append(bytes, more.items, more.count);
    free(more.items);
}

static void put_own_palette(ng_bytes *bytes)
{
    for (int i = 0; i < 256; i++)
        PUT(bytes, 1, 9, i, i);
}

void put_u32_at(ng_bytes *bytes, size_t at, size_t value)
{
    for (size_t i = 0; i < 4; i++)
        bytes->items[at + i] = (uint8_t)(value >> 8 * i);
}

// Pictures.

ng_palette_colours sample_palette(void)
{
    ng_palette_colours palette;
    for (int i = 0; i < 256; i++)
        memcpy(palette.colours[i], (const uint8_t[]){(uint8_t)i, (uint8_t)(255 - i), 7}, 3);
    return palette;
}

ng_bytes sample_palette_file(void)
{
    const ng_palette_colours palette = sample_palette();
    ng_bytes bytes = {0};
    ng_bytes_append(&bytes, &palette, sizeof(palette));
    return bytes;
}

ng_bytes sample_miptex(const char *name, uint8_t first, bool has_palette)
{
    ng_bytes bytes = {0};
    put_name(&bytes, name, 16);
    PUT(&bytes, 4, 16, 8, 40, 168, 200, 208);
    put_indices(&bytes, first, 170);
    if (has_palette) {
        PUT(&bytes, 2, 256);
        put_own_palette(&bytes);
    }
    return bytes;
}

ng_bytes sample_wal(uint8_t first)
{
    ng_bytes bytes = {0};
    put_name(&bytes, "e1u1/floor", 32);
    PUT(&bytes, 4, 16, 8, 100, 228, 260, 268);
    put_name(&bytes, "", 44);
    put_indices(&bytes, first, 170);
    return bytes;
}

ng_bytes sample_wad(int version, uint8_t first, const char *const *names)
{
    ng_bytes bytes = bytes_of(version == 2 ? "WAD2" : "WAD3");
    ng_bytes directory = {0};
    PUT(&bytes, 4, 0, 0);
    for (; *names != NULL; names++) {
        const ng_bytes texture = sample_miptex("inner", first, version == 3);
        PUT(&directory, 4, (int64_t)bytes.count, (int64_t)texture.count, (int64_t)texture.count,
            version == 2 ? 'D' : 'C');
        put_name(&directory, *names, 16);
        put_and_free(&bytes, texture);
    }
    PUT(&directory, 4, 0, 0, 0, 'B');
    put_name(&directory, "no_texture", 16);
    put_u32_at(&bytes, 4, directory.count / 32);
    put_u32_at(&bytes, 8, bytes.count);
    put_and_free(&bytes, directory);
    return bytes;
}

ng_bytes sample_pcx(void)
{
    ng_bytes bytes = {0};
    PUT(&bytes, 1, 10, 5, 1, 8);
    PUT(&bytes, 2, 0, 0, 2, 1);
    put_name(&bytes, "", 65 - bytes.count);
    PUT(&bytes, 1, 1, 4, 0); // one plane, and rows that are padded to four bytes
    put_name(&bytes, "", 128 - bytes.count);
    PUT(&bytes, 1, 0xC4, 200, 1, 2, 3, 0, 12);
    put_own_palette(&bytes);
    return bytes;
}

static void append(void *bytes, void *data, int size)
{
    ng_bytes_append(bytes, data, (size_t)size);
}

ng_bytes sample_picture(const char *ending, int width, int height, const uint32_t *colours)
{
    ng_bytes pixels = {0};
    ng_bytes bytes = {0};
    for (int i = 0; i < width * height; i++)
        PUT(&pixels, 1, colours[i] >> 24, colours[i] >> 16, colours[i] >> 8, colours[i]);
    if (strcmp(ending, "png") == 0)
        stbi_write_png_to_func(append, &bytes, width, height, 4, pixels.items, 0);
    else if (strcmp(ending, "tga") == 0)
        stbi_write_tga_to_func(append, &bytes, width, height, 4, pixels.items);
    else
        stbi_write_jpg_to_func(append, &bytes, width, height, 4, pixels.items, 100);
    free(pixels.items);
    return bytes;
}

ng_bytes sample_png(uint32_t colour)
{
    return sample_picture("png", 1, 1, &colour);
}

// Archives.

ng_bytes sample_pak(const member *members)
{
    ng_bytes bytes = bytes_of("PACK");
    ng_bytes directory = {0};
    PUT(&bytes, 4, 0, 0);
    for (const member *m = members; m->name != NULL; m++) {
        put_name(&directory, m->name, 56);
        PUT(&directory, 4, (int64_t)bytes.count, (int64_t)m->bytes.count);
        put_and_free(&bytes, m->bytes);
    }
    put_u32_at(&bytes, 4, bytes.count);
    put_u32_at(&bytes, 8, directory.count);
    put_and_free(&bytes, directory);
    return bytes;
}

/// What a ZIP has both before a file and in its directory. The file is stored as it is.
static void put_zip_facts(ng_bytes *bytes, const member *m)
{
    PUT(bytes, 2, 10, 0, 0, 0, 33);
    PUT(bytes, 4, (int64_t)crc32(0, m->bytes.items, (uInt)m->bytes.count), (int64_t)m->bytes.count,
        (int64_t)m->bytes.count);
    PUT(bytes, 2, (int64_t)strlen(m->name), 0);
}

ng_bytes sample_pk3(const member *members)
{
    ng_bytes bytes = {0};
    ng_bytes directory = {0};
    int64_t count = 0;
    for (const member *m = members; m->name != NULL; m++, count++) {
        PUT(&directory, 1, 'P', 'K', 1, 2, 10, 0);
        put_zip_facts(&directory, m);
        put_name(&directory, "", 10);
        PUT(&directory, 4, (int64_t)bytes.count);
        put_and_free(&directory, bytes_of(m->name));
        PUT(&bytes, 1, 'P', 'K', 3, 4);
        put_zip_facts(&bytes, m);
        put_and_free(&bytes, bytes_of(m->name));
        put_and_free(&bytes, m->bytes);
    }
    const int64_t size = (int64_t)directory.count;
    PUT(&directory, 2, 0x4B50, 0x0605, 0, 0, count, count);
    PUT(&directory, 4, size, (int64_t)bytes.count);
    PUT(&directory, 2, 0);
    put_and_free(&bytes, directory);
    return bytes;
}

// Models.

/// For a scale of 2 4 1 and an offset of 1 2 3.
static void put_packed_pose(ng_bytes *bytes, size_t header, int height)
{
    put_name(bytes, "", header);
    PUT(bytes, 1, 0, 0, height, 0, 0, 2, height, 0, 2, 0, height, 0);
}

ng_bytes sample_mdl(uint32_t flags)
{
    ng_bytes bytes = bytes_of("IDPO");
    PUT(&bytes, 4, 6);
    PUT_FLOATS(&bytes, 2, 4, 1, 1, 2, 3, 0, 0, 0, 0);
    PUT(&bytes, 4, 3, 8, 4, 3, 2, 3, 0, flags, 0);
    PUT(&bytes, 4, 0);
    put_indices(&bytes, 0, 32);
    PUT(&bytes, 4, 1, 2, 0, 0);
    put_indices(&bytes, 100, 64);
    PUT(&bytes, 4, 0);
    put_indices(&bytes, 224, 32);
    PUT(&bytes, 4, 32, 1, 0, 0, 2, 3, 0, 3, 1); // on the seam, s and t
    PUT(&bytes, 4, 1, 0, 1, 2, 0, 0, 1, 2);     // on the front, and the vertices
    PUT(&bytes, 4, 0);
    put_packed_pose(&bytes, 24, 0);
    PUT(&bytes, 4, 1, 2, 0, 0, 0, 0);
    put_packed_pose(&bytes, 24, 1);
    put_packed_pose(&bytes, 24, 99);
    PUT(&bytes, 4, 0);
    put_packed_pose(&bytes, 24, 2);
    return bytes;
}

ng_bytes sample_md2(const char *skin, const char *second_skin)
{
    ng_bytes bytes = bytes_of("IDP2");
    PUT(&bytes, 4, 8, 8, 4, 52, 2, 3, 3, 1, 0, 2, 68, 196, 208, 220, 324, 324);
    put_name(&bytes, skin, 64);
    put_name(&bytes, second_skin, 64);
    PUT(&bytes, 2, 3, 1, 1, 0, 2, 3);
    PUT(&bytes, 2, 0, 1, 2, 1, 2, 0);
    for (int frame = 0; frame < 2; frame++) {
        PUT_FLOATS(&bytes, 2, 4, 1, 1, 2, 3);
        put_packed_pose(&bytes, 16, frame);
    }
    return bytes;
}

static void put_md3_surface(ng_bytes *bytes, const char *shader, int64_t x)
{
    put_name(bytes, "IDP3surface", 72);
    PUT(bytes, 4, 2, 1, 3, 1, 108, 120, 188, 212, 260);
    PUT(bytes, 4, 0, 1, 2);
    put_name(bytes, shader, 68);
    PUT_FLOATS(bytes, 0, 0.25F, 0.5F, 1, 0.75F, 0);
    for (int64_t z = 192; z <= 256; z += 64)
        PUT(bytes, 2, 64 * (x + 1), 128, z, 0, 64 * (x + 1), 640, z, 0, 64 * (x + 5), 128, z, 0);
}

ng_bytes sample_md3(const char *shader, const char *second_shader)
{
    ng_bytes bytes = bytes_of("IDP3");
    PUT(&bytes, 4, 15);
    put_name(&bytes, "model", 68);
    PUT(&bytes, 4, 2, 0, 2, 0, 108, 108, 108, 628);
    put_md3_surface(&bytes, shader, 0);
    put_md3_surface(&bytes, second_shader, 16);
    return bytes;
}

ng_bytes sample_bsp(uint32_t version)
{
    ng_bytes lumps[15] = {{0}};
    PUT(&lumps[2], 4, 2, -1, 12);
    put_and_free(&lumps[2], sample_miptex("top", 40, version == 30));
    PUT_FLOATS(&lumps[3], 0, 0, 24, 0, 16, 24, 32, 16, 24, 32, 0, 24);
    PUT_FLOATS(&lumps[6], 1, 0, 0, 4, 0, -1, 0, 0);
    PUT(&lumps[6], 4, 1, 0);
    PUT(&lumps[7], 2, 0, 0, 0, 0, 4, 0, 0, 0, 0, 0);
    PUT(&lumps[12], 2, 0, 0, 0, 1, 2, 1, 2, 3, 0, 3);
    PUT(&lumps[13], 4, 1, -2, 3, -4);
    put_name(&lumps[14], "", 56);
    PUT(&lumps[14], 4, 0, 1);
    ng_bytes bytes = {0};
    PUT(&bytes, 4, version);
    put_name(&bytes, "", 8 * NG_COUNT(lumps));
    for (size_t i = 0; i < NG_COUNT(lumps); i++) {
        put_u32_at(&bytes, 4 + 8 * i, bytes.count);
        put_u32_at(&bytes, 8 + 8 * i, lumps[i].count);
        put_and_free(&bytes, lumps[i]);
    }
    return bytes;
}

static void put_sprite_frame(ng_bytes *bytes, size_t first)
{
    PUT(bytes, 4, -1, 5, 4, 2);
    put_indices(bytes, first, 8);
}

ng_bytes sample_sprite(uint32_t version, uint32_t drawn)
{
    ng_bytes bytes = bytes_of("IDSP");
    PUT(&bytes, 4, version, 2);
    if (version == 2)
        PUT(&bytes, 4, drawn);
    PUT(&bytes, 4, 0, 4, 2, 3, 0, 0);
    if (version == 2) {
        PUT(&bytes, 2, 256);
        put_own_palette(&bytes);
    }
    PUT(&bytes, 4, 0);
    put_sprite_frame(&bytes, 0);
    PUT(&bytes, 4, 1, 2, 0, 0);
    put_sprite_frame(&bytes, 100);
    put_sprite_frame(&bytes, 50);
    PUT(&bytes, 4, 0);
    put_sprite_frame(&bytes, 248);
    return bytes;
}

ng_bytes sample_gltf_buffer(void)
{
    ng_bytes bytes = {0};
    PUT_FLOATS(&bytes, 0, 0, 0, 1, 0, 0, 0, 2, 0, 0, 0, 1, 0, 0.25F, 0.5F);
    return bytes;
}

ng_bytes sample_gltf(gltf_desc desc)
{
    const ng_bytes buffer = sample_gltf_buffer();
    char embedded[160] = "data:application/octet-stream;base64,";
    sodium_bin2base64(embedded + strlen(embedded), 100, buffer.items, buffer.count,
                      sodium_base64_VARIANT_ORIGINAL);
    free(buffer.items);
    ng_buffer json = {0};
    ng_buffer_print(
        &json,
        "{'asset': {'version': '2.0'}, 'extensionsUsed': ['KHR_texture_transform'], 'scene': 0,\n"
        "'scenes': [{'nodes': [0]}], 'nodes': [{%s 'mesh': 0}],\n"
        "'meshes': [{'primitives': [{'attributes': {'POSITION': 0, 'TEXCOORD_0': 1}, 'material': 0}]}],\n"
        "'accessors': [{'bufferView': 0, 'componentType': 5126, 'count': 3, 'type': 'VEC3'},\n"
        "{'bufferView': 0, 'byteOffset': 36, 'componentType': 5126, 'count': 3, 'type': 'VEC2'}],\n"
        "'bufferViews': [{'buffer': 0, 'byteLength': 60}], 'buffers': [{'byteLength': 60, 'uri': '%s'}],\n"
        "'materials': [%s], 'textures': [{'source': 0}], 'images': [{'uri': '%s'}]}\n",
        desc.node != NULL ? desc.node : "", desc.buffer != NULL ? desc.buffer : embedded,
        desc.material != NULL ? desc.material
                              : "{'pbrMetallicRoughness': {'baseColorTexture': {'index': 0}}}",
        desc.image != NULL ? desc.image : "none.png");
    NG_EACH (char, c, json)
        *c = (char)(*c == '\'' ? '"' : *c);
    return (ng_bytes){(uint8_t *)json.items, json.count, json.capacity};
}
