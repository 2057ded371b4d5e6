#include "shared/export/glb_document.h"

#include "shared/math/quant.h"

#include <endian.h>

size_t ng_glb_append(json_t *object, const char *list, json_t *item)
{
    if (json_object_get(object, list) == NULL) // glTF allows no empty list
        json_object_set_new(object, list, json_array());
    json_array_append_new(json_object_get(object, list), item);
    return json_array_size(json_object_get(object, list)) - 1;
}

json_t *ng_glb_item(const ng_glb *glb, const char *list, size_t index)
{
    return json_array_get(json_object_get(glb->json, list), index);
}

json_t *ng_glb_index(size_t index)
{
    return index != NG_GLB_NONE ? json_integer((json_int_t)index) : NULL;
}

size_t ng_glb_add_view(ng_glb *glb, const ng_bytes *bytes, ng_glb_use use)
{
    json_t *view =
        json_pack("{si so so so*}", "buffer", 0, "byteOffset", ng_glb_index(glb->binary.count), "byteLength",
                  ng_glb_index(bytes->count), "target", use != NG_GLB_OTHER_USE ? json_integer(use) : NULL);
    ng_bytes_append(&glb->binary, bytes->items, bytes->count);
    ng_bytes_append(&glb->binary, "\0\0\0", -bytes->count % 4);
    return ng_glb_append(glb->json, "bufferViews", view);
}

static void append_little_endian(ng_bytes *bytes, const uint8_t *number, size_t size)
{
    for (size_t i = 0; i < size; i++)
        bytes->items[bytes->count++] = number[BYTE_ORDER == LITTLE_ENDIAN ? i : size - 1 - i];
}

size_t ng_glb_add_accessor(ng_glb *glb, ng_glb_array array)
{
    static const char *const types[] = {
        [1] = "SCALAR", [2] = "VEC2", [3] = "VEC3", [4] = "VEC4", [16] = "MAT4"};
    const size_t size = array.component == NG_GLB_SHORT ? 2 : 4;
    ng_bytes bytes = {0};
    NG_RESERVE(bytes, array.count * array.width * size);
    for (size_t item = 0; item < array.count; item++)
        for (size_t i = 0; i < array.width; i++)
            append_little_endian(&bytes, (const uint8_t *)array.first + item * array.stride + i * size, size);
    const size_t view = ng_glb_add_view(glb, &bytes, array.use);
    free(bytes.items);
    return ng_glb_append(glb->json, "accessors",
                         json_pack("{so si so ss}", "bufferView", ng_glb_index(view), "componentType",
                                   array.component, "count", ng_glb_index(array.count), "type",
                                   types[array.width]));
}

ng_dvec ng_glb_point(ng_dvec point)
{
    return ng_scale(ng_glb_axes(point), 1.0 / NG_UNITS_PER_METRE);
}
