#include "shared/export/glb_file.h"

#include "shared/base/hash.h"
#include "shared/export/glb_scene.h"
#include "shared/os/file.h"

#include <endian.h>
#include <inttypes.h>
#include <stdio.h>
#include <string.h>

#define FORMAT_VERSION 2
#define HEADER_SIZE 12
#define CHUNK_HEADER_SIZE 8
#define FLOAT_DIGITS 9

#define JSON_START "{\"asset\":{\"version\":\"2.0\",\"generator\":\"netgizmo\",\"extras\":{\"checksum\":\""
#define JSON_AT (HEADER_SIZE + CHUNK_HEADER_SIZE)
#define CHECKSUM_AT (JSON_AT + sizeof(JSON_START) - 1)
#define CHECKSUM_DIGITS 16

typedef struct checksum {
    char text[CHECKSUM_DIGITS + 1];
} checksum;

bool ng_is_glb_path(const char *path)
{
    return path != NULL && ng_file_has_ending(path, ".glb");
}

static checksum checksum_of(const ng_level *level, ng_text file)
{
    const ng_text rest = ng_text_skip(file, CHECKSUM_AT + CHECKSUM_DIGITS);
    checksum made;
    snprintf(made.text, sizeof(made.text), "%016" PRIx64,
             ng_hash_bytes(ng_hash_text(0, level->title.text), rest.start, rest.length));
    return made;
}

static void add_number(ng_buffer *bytes, size_t number)
{
    const uint32_t little = htole32((uint32_t)number);
    ng_buffer_add(bytes, (ng_text){(const char *)&little, sizeof(little)});
}

static void add_chunk(ng_buffer *bytes, const char type[4], ng_text contents)
{
    add_number(bytes, contents.length);
    ng_buffer_add(bytes, (ng_text){type, 4});
    ng_buffer_add(bytes, contents);
}

/// With zeros for the checksum, and padded as a chunk.
static ng_buffer json_text(const ng_glb *glb)
{
    if (glb->binary.count > 0)
        ng_glb_append(glb->json, "buffers", json_pack("{so}", "byteLength", ng_glb_index(glb->binary.count)));
    char *members = json_dumps(glb->json, JSON_COMPACT | JSON_EMBED | JSON_REAL_PRECISION(FLOAT_DIGITS));
    ng_buffer text = {0};
    ng_buffer_print(&text, JSON_START "%0*d\"}},", CHECKSUM_DIGITS, 0);
    ng_buffer_add(&text, ng_text_of(members));
    ng_buffer_print(&text, "}%*s", (int)(-(text.count + 1) % 4), "");
    free(members);
    return text;
}

bool ng_glb_write(const ng_world *world, ng_asset_source assets, ng_buffer *bytes, ng_error *error)
{
    const ng_glb glb = ng_glb_of_world(world, assets);
    const ng_buffer json = json_text(&glb);
    const uint64_t size =
        (uint64_t)JSON_AT + json.count + (glb.binary.count > 0 ? CHUNK_HEADER_SIZE + glb.binary.count : 0);
    const size_t start = bytes->count;
    if (size <= UINT32_MAX) {
        ng_buffer_add(bytes, ng_text_of("glTF"));
        add_number(bytes, FORMAT_VERSION);
        add_number(bytes, (size_t)size);
        add_chunk(bytes, "JSON", ng_buffer_text(&json));
        if (glb.binary.count > 0)
            add_chunk(bytes, "BIN", (ng_text){(const char *)glb.binary.items, glb.binary.count});
        memcpy(bytes->items + start + CHECKSUM_AT,
               checksum_of(world->level, ng_text_skip(ng_buffer_text(bytes), start)).text, CHECKSUM_DIGITS);
    }
    json_decref(glb.json);
    free(glb.binary.items);
    free(json.items);
    return size <= UINT32_MAX || ng_fail(error, "the scene is larger than the 4 GiB that a .glb can hold");
}

ng_glb_origin ng_glb_origin_of(const ng_level *level, ng_text bytes)
{
    if (bytes.length < CHECKSUM_AT + CHECKSUM_DIGITS ||
        memcmp(bytes.start + JSON_AT, JSON_START, CHECKSUM_AT - JSON_AT) != 0)
        return NG_GLB_FOREIGN;
    return level == NULL ||
                   memcmp(bytes.start + CHECKSUM_AT, checksum_of(level, bytes).text, CHECKSUM_DIGITS) == 0
               ? NG_GLB_OF_LEVEL
               : NG_GLB_CHANGED;
}
