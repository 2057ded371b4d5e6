#include "shared/assets/readers/gltf_document.h"

#include "shared/assets/form/byte_reader.h"
#include "shared/math/dvec.h"
#include "shared/os/encoding.h"
#include "shared/os/file.h"

#include <endian.h>
#include <sodium.h>

// In bytes.
#define GLB_HEAD 12
#define CHUNK_HEAD 8

#define MOST_NUMBERS ((size_t)1 << 24) // of one accessor

typedef enum component_type {
    SIGNED_BYTE = 5120,
    UNSIGNED_BYTE = 5121,
    SIGNED_SHORT = 5122,
    UNSIGNED_SHORT = 5123,
    UNSIGNED_INT = 5125,
    FLOAT = 5126,
} component_type;

ng_mounted_file ng_gltf_find_file(ng_mount *mount, const char *uri)
{
    ng_mounted_file file = ng_mount_find(mount, ng_text_of(uri));
    ng_buffer path = {0};
    for (const char *at = uri; *at != '\0'; at++) {
        const bool is_escape = at[0] == '%' && strspn(at + 1, "0123456789abcdefABCDEF") >= 2;
        NG_PUSH(path, (char)(is_escape ? strtol((const char[]){at[1], at[2], '\0'}, NULL, 16) : *at));
        at += is_escape ? 2 : 0;
    }
    file = file.path != NULL ? file : ng_mount_find(mount, ng_buffer_text(&path));
    free(path.items);
    return file;
}

bool ng_gltf_read_file(ng_mount *mount, const char *uri, ng_buffer *bytes, ng_error *error)
{
    const ng_mounted_file file = ng_gltf_find_file(mount, uri);
    return file.path != NULL &&
           NG_TEXT_ANY(ng_text_ends_with, ng_text_of(file.path), ".gltf", ".glb", ".bin", ".glbin",
                       ".glbuf") &&
           ng_mounted_file_read(file, bytes, error);
}

static bool is_binary(const ng_gltf_document *document)
{
    return ng_bytes_start_with(ng_buffer_text(&document->bytes), "glTF");
}

/// Empty if there is none. `room` is as for ng_text_from_file().
static ng_text find_json(ng_gltf_document *document, ng_buffer *room)
{
    const ng_text bytes = ng_buffer_text(&document->bytes);
    ng_text text = ng_text_of("");
    ng_error unused;
    if (!is_binary(document))
        return ng_text_from_file("", bytes, room, &text, &unused) ? ng_text_body(text) : ng_text_of("");
    ng_byte_reader r = ng_byte_reader_at(bytes, 4);
    ng_read_require(&r, ng_read_u32(&r) == 2); // the version
    ng_read_u32(&r);
    const uint32_t size = ng_read_u32(&r);
    ng_read_u32(&r);
    const char *start = (const char *)ng_read_bytes(&r, size);
    if (start == NULL)
        return text;
    document->chunks = ng_text_skip(bytes, (size_t)r.at);
    return ng_text_body((ng_text){start, size});
}

bool ng_gltf_document_read(ng_gltf_document *document, ng_mounted_file file, ng_error *error)
{
    *document = (ng_gltf_document){file, .error = error};
    if (!ng_mounted_file_read(file, &document->bytes, error))
        return false;
    ng_buffer room = {0};
    const ng_text text = find_json(document, &room);
    document->json = json_loadb(text.start, text.length, JSON_ALLOW_NUL, &document->problem);
    free(room.items);
    while (document->buffers.count < json_array_size(json_object_get(document->json, "buffers")))
        NG_PUSH(document->buffers, (ng_buffer){0});
    return true;
}

void ng_gltf_document_free(ng_gltf_document *document)
{
    NG_EACH (ng_buffer, buffer, document->buffers)
        free(buffer->items);
    free(document->buffers.items);
    free(document->bytes.items);
    json_decref(document->json);
}

/// The caller frees it.
static char *rigid_json(const ng_gltf_document *document)
{
    json_t *copy = json_deep_copy(document->json);
    json_object_del(copy, "skins");
    json_object_del(copy, "animations");
    const json_t *nodes = json_object_get(copy, "nodes");
    for (size_t i = 0; i < json_array_size(nodes); i++) {
        json_object_del(json_array_get(nodes, i), "skin");
        json_object_set_new(json_array_get(nodes, i), "name", json_sprintf("%zu", i));
    }
    char *text = json_dumps(copy, JSON_COMPACT);
    json_decref(copy);
    return text;
}

void ng_gltf_document_write_rigid(const ng_gltf_document *document, ng_buffer *bytes)
{
    char *json = document->json != NULL ? rigid_json(document) : NULL;
    if (json == NULL || !is_binary(document)) {
        ng_buffer_add(bytes, json != NULL ? ng_text_of(json) : ng_buffer_text(&document->bytes));
    } else {
        const size_t padded = (strlen(json) + 3) / 4 * 4;
        const uint32_t numbers[] = {
            htole32(2), htole32((uint32_t)(GLB_HEAD + CHUNK_HEAD + padded + document->chunks.length)),
            htole32((uint32_t)padded)};
        ng_buffer_add(bytes, ng_text_of("glTF"));
        ng_buffer_add(bytes, (ng_text){(const char *)numbers, sizeof(numbers)});
        ng_buffer_print(bytes, "JSON%-*s", (int)padded, json);
        ng_buffer_add(bytes, document->chunks);
    }
    free(json);
}

size_t ng_gltf_index(const json_t *number)
{
    const double value = json_is_number(number) ? json_number_value(number) : -1;
    return value >= 0 && value <= UINT32_MAX && value == floor(value) ? (size_t)value : SIZE_MAX;
}

json_t *ng_gltf_item(const ng_gltf_document *document, const char *list, size_t index)
{
    return json_array_get(json_object_get(document->json, list), index);
}

static size_t member_or(const json_t *object, const char *name, size_t otherwise)
{
    const json_t *member = json_object_get(object, name);
    return member != NULL ? ng_gltf_index(member) : otherwise;
}

static void load_buffer(const ng_gltf_document *document, const char *uri, ng_buffer *buffer)
{
    const char *digits = ng_text_starts_with(ng_text_of(uri), "data:") ? strstr(uri, ";base64,") : NULL;
    if (digits != NULL) {
        digits += strlen(";base64,");
        NG_RESERVE(*buffer, strlen(digits) + 1);
        sodium_base642bin((uint8_t *)buffer->items, buffer->capacity, digits, strlen(digits), "=",
                          &buffer->count, NULL, sodium_base64_VARIANT_ORIGINAL_NO_PADDING);
        return;
    }
    char *path = ng_file_beside(document->file.path, ng_text_of(uri));
    ng_error unused;
    ng_gltf_read_file(document->file.mount, path, buffer, &unused);
    free(path);
}

/// Empty if it cannot be had.
static ng_text buffer_of(ng_gltf_document *document, size_t index)
{
    if (index >= document->buffers.count)
        return ng_text_of("");
    const char *uri = json_string_value(json_object_get(ng_gltf_item(document, "buffers", index), "uri"));
    if (uri == NULL)
        return document->chunks.length > CHUNK_HEAD ? ng_text_skip(document->chunks, CHUNK_HEAD)
                                                    : ng_text_of("");
    if (document->buffers.items[index].count == 0)
        load_buffer(document, uri, &document->buffers.items[index]);
    return ng_buffer_text(&document->buffers.items[index]);
}

/// How an accessor's numbers are stored.
typedef struct layout {
    size_t type; // a component_type
    bool is_normalised;
    size_t count, width;
} layout;

static unsigned size_of(size_t type)
{
    return type <= UNSIGNED_BYTE ? 1 : type <= UNSIGNED_SHORT ? 2 : 4;
}

static double read_number(ng_byte_reader *r, layout l)
{
    if (l.type == FLOAT)
        return ng_read_float(r);
    const double range = ldexp(1, 8 * (int)size_of(l.type));
    const bool is_signed = l.type == SIGNED_BYTE || l.type == SIGNED_SHORT;
    double number = ng_read_unsigned(r, size_of(l.type));
    number -= is_signed && number >= range / 2 ? range : 0;
    return l.is_normalised ? ng_max(number / ((is_signed ? range / 2 : range) - 1), -1) : number;
}

/// `source` has a "bufferView" and a "byteOffset".
static bool read_view(ng_gltf_document *document, const json_t *source, layout l, double *numbers)
{
    const json_t *view = ng_gltf_item(document, "bufferViews", member_or(source, "bufferView", SIZE_MAX));
    ng_byte_reader whole = ng_byte_reader_at(buffer_of(document, member_or(view, "buffer", SIZE_MAX)),
                                             member_or(view, "byteOffset", 0));
    const size_t length = member_or(view, "byteLength", SIZE_MAX);
    const ng_text bytes = {(const char *)ng_read_bytes(&whole, length), length};
    const size_t first = member_or(source, "byteOffset", 0);
    const size_t stride = member_or(view, "byteStride", 0);
    bool is_read = !whole.failed && l.type >= SIGNED_BYTE && l.type <= FLOAT && first <= length &&
                   stride <= length + UINT8_MAX;
    for (size_t i = 0; i < l.count && is_read; i++) {
        ng_byte_reader r =
            ng_byte_reader_at(bytes, first + i * (stride > 0 ? stride : l.width * size_of(l.type)));
        for (double *number = numbers + i * l.width; number < numbers + (i + 1) * l.width; number++) {
            *number = read_number(&r, l);
            is_read = ng_read_require(&r, isfinite(*number));
        }
    }
    return is_read;
}

/// Replaces the items that `sparse` lists.
static bool read_sparse(ng_gltf_document *document, const json_t *sparse, layout l, double *numbers)
{
    const json_t *listed = json_object_get(sparse, "indices");
    const size_t total = l.count;
    l.count = member_or(sparse, "count", 0);
    if (l.count > total)
        return false;
    double *indices = ng_alloc(l.count + 1, sizeof(double));
    double *values = ng_alloc(l.count * l.width + 1, sizeof(double));
    bool is_read = read_view(document, listed,
                             (layout){member_or(listed, "componentType", 0), false, l.count, 1}, indices) &&
                   read_view(document, json_object_get(sparse, "values"), l, values);
    for (size_t i = 0; i < l.count && is_read; i++) {
        is_read = indices[i] >= 0 && indices[i] < (double)total;
        if (is_read)
            memcpy(numbers + (size_t)indices[i] * l.width, values + i * l.width, l.width * sizeof(double));
    }
    free(indices);
    free(values);
    return is_read;
}

bool ng_gltf_read_accessor(ng_gltf_document *document, const json_t *index, size_t width,
                           ng_gltf_numbers *numbers)
{
    const json_t *accessor = ng_gltf_item(document, "accessors", ng_gltf_index(index));
    const char *type = json_string_value(json_object_get(accessor, "type"));
    const json_t *sparse = json_object_get(accessor, "sparse");
    const layout l = {member_or(accessor, "componentType", 0),
                      json_is_true(json_object_get(accessor, "normalized")),
                      member_or(accessor, "count", SIZE_MAX), width};
    bool is_read = type != NULL &&
                   strcmp(type, width == 1   ? "SCALAR"
                                : width == 4 ? "VEC4"
                                             : "MAT4") == 0 &&
                   l.count <= MOST_NUMBERS / width;
    numbers->count = is_read ? l.count * width : 0;
    memset(NG_RESERVE(*numbers, numbers->count + 1), 0, numbers->count * sizeof(double));
    is_read = is_read &&
              (json_object_get(accessor, "bufferView") == NULL ||
               read_view(document, accessor, l, numbers->items)) &&
              (sparse == NULL || read_sparse(document, sparse, l, numbers->items));
    return is_read || ng_fail(document->error,
                              "its skin or an animation needs accessor %.0f, which is damaged or missing",
                              json_number_value(index));
}
